use crate::{elements, horner, mul, on_every_backend, rng};
use codekem_math::fft::{self, element_at};
use codekem_math::field::Sliced;

fn check<const M: usize>() {
    let rng = &mut rng();
    let points: Vec<u16> = (0..1 << fft::dimension(M)).map(element_at::<M>).collect();
    assert!((0..1 << M).all(|element| points.contains(&element)));

    let counts = [1, 2, 3, 8, 16, 17, 64, 65, 120, 129, 256, 316, 512, 630, 1024];
    for count in counts.into_iter().filter(|&count| count <= 1 << M) {
        let polynomial = elements(rng, M, count);
        let expected_values: Vec<_> = points.iter().map(|&x| horner::<M>(&polynomial, x)).collect();

        let weights = elements(rng, M, points.len());
        let mut terms = weights.clone();
        let next_sum = |_| {
            let sum = terms.iter().fold(0, |sum, term| sum ^ term);
            terms.iter_mut().zip(&points).for_each(|(term, &x)| *term = mul::<M>(*term, x));
            sum
        };
        let expected_sums: Vec<_> = (0..count).map(next_sum).collect();

        on_every_backend!(|l| {
            let mut blocks: Vec<_> =
                weights.chunks(256).map(|chunk| Sliced::<M>::from_elements(l, chunk)).collect();
            let mut sums = vec![0; count];
            fft::power_sums(l, &mut blocks, &mut sums);
            assert_eq!(sums, expected_sums, "m = {M}, {count} sums");

            fft::evaluate(l, &polynomial, &mut blocks);
            let mut values = vec![0; points.len()];
            blocks
                .iter()
                .zip(values.chunks_mut(256))
                .for_each(|(block, out)| block.write_elements(l, out));
            assert_eq!(values, expected_values, "m = {M}, {count} coefficients");
        });
    }
}

#[test]
fn both_directions_match_their_definitions() {
    check::<3>();
    check::<8>();
    check::<9>();
    check::<11>();
    check::<12>();
    check::<13>();
}
