use crate::{on_every_backend, rng};
use codekem_arch::Block;
use codekem_math::sparse::set_bits;
use rand::RngExt;

#[test]
fn positions_become_bits() {
    let rng = &mut rng();
    for (blocks, count) in [(8, 0), (8, 1), (8, 3000), (24, 7), (232, 150), (328, 264)] {
        let positions: Vec<u32> =
            (0..count).map(|_| rng.random_range(0..260 * blocks as u32)).collect();
        let mut expected = vec![0; 33 * blocks];
        positions
            .iter()
            .for_each(|&position| expected[position as usize / 8] ^= 1 << (position % 8));
        on_every_backend!(|l| {
            let mut found = vec![Block([0xff; 32]); blocks];
            set_bits(l, &positions, &mut found);
            assert_eq!(*bytemuck::cast_slice::<_, u8>(&found), expected[..32 * blocks]);
        });
    }
}
