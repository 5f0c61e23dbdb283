//! The bus tests under cocotb, whose masters we did not write.

use super::Code;
use codekem_device::coprocessor::Size;
use codekem_math::polynomial::Polynomial;

#[test]
fn the_bus_tests_pass() {
    let (rng, size @ Size { m, n, t }) = (&mut crate::rng(), Size { m: 6, n: 50, t: 3 });
    let code = Code::new(size, rng);
    let error = code.error(t, rng);
    let far =
        std::iter::repeat_with(|| code.error(t + 1, rng)).find(|it| code.decode(it).0.is_err());
    let ones = (0..n).filter(|j| error[j / 8] >> (j % 8) & 1 != 0);
    let factors = ones.map(|j| Polynomial::new(&[code.support[j], 1]));
    let locator = factors.reduce(|product, factor| code.ring.mul(&product, &factor)).unwrap();
    let mut product = code.ring.square(&locator);
    product += &Polynomial::new(&code.g);

    let pairs = |elements: &[u16]| Vec::from_iter(elements.iter().flat_map(|it| it.to_le_bytes()));
    let bytes = [
        ("CKEM_G", &pairs(&code.g)[..]),
        ("CKEM_SUPPORT", &pairs(&code.support)),
        ("CKEM_ERROR", &error),
        ("CKEM_FAR", &far.unwrap()),
        ("CKEM_LOCATOR", &pairs(locator.coefficients())),
        ("CKEM_PRODUCT", &pairs(product.coefficients())),
    ];
    let size = [("M", m), ("N", n), ("T", t), ("Preset", 1)];
    crate::tops::bus_tests("coprocessor", "coprocessor/ckem_coprocessor_pkg.sv", &size, &bytes, 5);
}
