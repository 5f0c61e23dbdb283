use crate::{mul, on_every_backend};
use codekem_arch::Lanes;
use codekem_math::field::{Field, Multiplier, Packed, Sliced};

fn unslice<L: Lanes, const M: usize>(l: L, sliced: &Sliced<M>, count: usize) -> Vec<u16> {
    let mut elements = vec![0; count];
    sliced.write_elements(l, &mut elements);
    elements
}

fn check_every_product<const M: usize>() {
    let all: Vec<u16> = (0..1 << M).collect();
    for a in 0..1 << M {
        let expected: Vec<_> = all.iter().map(|&b| mul::<M>(a, b)).collect();
        on_every_backend!(|l| {
            for (b, expected) in all.chunks(256).zip(expected.chunks(256)) {
                let mut product = Sliced::<M>::from_elements(l, b);
                product.mul(l, &Sliced::splat(l, a));
                assert_eq!(unslice(l, &product, b.len()), expected);
            }
            // Both sides are linear, so elements with one nibble set cover the tables.
            let multiplier = Multiplier::<M>::new(l, a);
            for shift in [0, 4, 8, 12] {
                let mut packed = Packed::ZERO;
                (0..32).for_each(|i| {
                    packed.set(i, (i as u16 * 0x111 % 4096) << shift & Field::<M>::MASK)
                });
                let mut product = packed;
                let own = l.load_all(&packed.0);
                l.store_all(&mut product.0, &multiplier.mul_add(l, own, own));
                (0..32).for_each(|i| {
                    assert_eq!(product.get(i), expected[usize::from(packed.get(i))] ^ packed.get(i))
                });
            }
        });
        let b = a.wrapping_mul(2531) & Field::<M>::MASK;
        assert_eq!(
            [Field::<M>::scale(a, b), Field::<M>::vartime_mul(a, b)],
            [expected[usize::from(b)]; 2]
        );
    }
}

#[test]
fn every_product_in_the_standard_fields_and_a_small_one() {
    check_every_product::<5>();
    check_every_product::<12>();
    check_every_product::<13>();
}

/// Also shows that each modulus is irreducible.
fn check_every_inverse<const M: usize>() {
    let nonzero: Vec<u16> = (1..1 << M).cycle().take(1 << M.max(9)).collect();
    on_every_backend!(|l| {
        let values: Vec<_> =
            nonzero.chunks(256).map(|chunk| Sliced::<M>::from_elements(l, chunk)).collect();
        let mut inverses = values.clone();
        Sliced::invert_all(l, &values, &mut inverses);
        let inverses = inverses.iter().flat_map(|inverses| unslice(l, inverses, 256));
        for (&a, inverse) in nonzero.iter().zip(inverses) {
            assert_eq!((mul::<M>(a, inverse), Field::<M>::vartime_invert(a)), (1, inverse));
        }
    });
}

#[test]
fn every_inverse_in_every_field() {
    macro_rules! check {
        ($($m:literal)*) => { $(check_every_inverse::<$m>();)* };
    }
    check!(2 3 4 5 6 7 8 9 10 11 12 13);
}
