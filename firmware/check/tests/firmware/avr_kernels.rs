//! The assembly for AVR against the plain C, and the dense product against its definition.

use codekem_firmware_check::qcmdpc_mceliece::{Device, LEN};
use codekem_firmware_check::{Build, Chip, Core, bytes};

const FAST: Build = Build::fast(Core::Avr);
const SMALL: Build = Build::small(Core::Avr);

/// Runs a kernel of the ring, and gives its two elements afterwards. The positions have every
/// shift, at both ends of an element.
fn run(build: Build, kernel: &str, elements: [&[u8]; 2], threshold: u32) -> [Vec<u8>; 2] {
    let positions = (0..16).chain(4784..4800).chain((1..14).map(|i| 331 * i));
    let mut chip = Chip::new(build, &[kernel]);
    let positions = chip.put(&positions.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let [a, b] = elements.map(|element| chip.put(element));
    chip.call(kernel, &[4800, a, b, positions, 45, threshold]);
    [a, b].map(|element| chip.get(element, LEN))
}

#[test]
fn the_rings_kernels_equal_the_plain_ones() {
    let (a, b, ones) = (bytes(0, LEN), bytes(1, LEN), vec![255; LEN]);
    for (build, kernel, b, threshold) in [
        (FAST, "ckem_ring_add_sparse", &b, 0),
        (SMALL, "ckem_ring_add_sparse", &b, 0),
        (FAST, "ckem_ring_flip_all", &b, 23),
        (FAST, "ckem_ring_flip_all", &b, 28),
        (FAST, "ckem_ring_flip_all", &ones, 45),
        (SMALL, "ckem_ring_flip_each", &b, 29),
    ] {
        let [ours, plain] = [build, build.plain()].map(|it| run(it, kernel, [&a, b], threshold));
        assert!(ours == plain && ours[0] != a, "{kernel} at {threshold}");
    }
    assert_eq!(run(FAST, "ckem_ring_flip_all", [&a, &ones], 46)[0], a);
}

#[test]
fn dense_products_of_any_length_are_right_and_stay_in_their_scratch() {
    for build in [FAST, FAST.plain()] {
        let mut chip = Chip::new(build, &["ckem_karatsuba"]);
        for n in (1..=23).chain([39, 41, 81, 161]) {
            let [a, b] = [0, 1000].map(|seed| bytes(seed + n as u64, n));
            let mut expected = vec![0; 2 * n];
            let ones = |x: &[u8]| (0..8 * n).filter(|i| x[i / 8] >> (i % 8) & 1 == 1).collect();
            let [in_a, in_b]: [Vec<_>; 2] = [ones(&a), ones(&b)];
            for k in in_a.iter().flat_map(|i| in_b.iter().map(move |j| i + j)) {
                expected[k / 8] ^= 1 << (k % 8);
            }
            chip.clear();
            // The second is CKEM_KARATSUBA_SCRATCH(n).
            let [product, scratch] = [2 * n, 2 * n + 432].map(|len| chip.reserve(len));
            let [a, b] = [a, b].map(|factor| chip.put(&factor));
            chip.call("ckem_karatsuba", &[product, a, b, n as u32, scratch]);
            assert_eq!(chip.get(product, 2 * n), expected, "{n}");
        }
    }
}

#[test]
fn both_builds_link_for_the_xmega() {
    let symbols = Device::FUNCTIONS.map(|function| format!("ckem_qcmdpc_mceliece_{function}"));
    for build in [Build::fast(Core::Xmega), Build::small(Core::Xmega)] {
        let elf = build.link(&symbols.each_ref().map(String::as_str));
        // The ELF header's flags name the architecture: avrxmega6 has 3-byte return addresses.
        assert_eq!(elf[36] & 127, 106);
    }
}
