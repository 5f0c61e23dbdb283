use codekem_math::bits;
use codekem_math::constant_weight::{Encoding, NoRandomness, sample};
use rand::rngs::StdRng;
use rand::{Rng, RngExt, SeedableRng};

#[test]
fn words_are_numbered_as_their_own_bits_are() {
    for (n, t) in [(2, 1), (9, 1), (12, 3), (16, 2), (14, 7), (13, 12)] {
        let encoding = Encoding::new(n, t);
        let words: Vec<u32> =
            (0..1 << n).filter(|word: &u32| word.count_ones() == t as u32).collect();
        assert_eq!(encoding.bits(), words.len().ilog2() as usize);
        for (number, word) in words.iter().enumerate() {
            let positions: Vec<u32> = (0..n as u32).filter(|i| word >> i & 1 != 0).collect();
            let message = (number >> encoding.bits() == 0)
                .then(|| (number as u64).to_le_bytes()[..encoding.bits().div_ceil(8)].to_vec());
            assert_eq!(encoding.decode(&positions), message);
            assert!(message.is_none_or(|message| encoding.encode(&message) == positions));
            assert_eq!(encoding.decode(&positions[1..]), None);
        }
    }
}

#[test]
fn messages_of_the_papers_sizes_come_back() {
    let mut rng = StdRng::seed_from_u64(1);
    // The bit counts are Python's `math.comb(n, t).bit_length() - 1`.
    for (n, t, len) in [
        (2048, 50, 334),
        (9602, 84, 690),
        (8192, 315, 1920),
        (65542, 264, 2475),
        (524288, 1024, 10685),
    ] {
        let encoding = Encoding::new(n, t);
        assert_eq!(encoding.bits(), len);
        let random: Vec<u8> = (0..len).map(|_| rng.random()).collect();
        for source in [vec![0; len], vec![0xff; len], random] {
            let message = bits::slice(&source, 0, len);
            let positions = encoding.encode(&message);
            assert!(positions.is_sorted_by(|a, b| a < b) && positions[t - 1] < n as u32);
            assert_eq!(encoding.decode(&positions), Some(message));
        }
    }
}

#[test]
fn sampling_skips_large_and_repeated_candidates_and_wastes_no_byte() {
    let candidates = [9599u16, 9600, 0xc000 | 9599, 0x4005, 0x3fff, 0, 77];
    let mut stream = candidates.into_iter().flat_map(u16::to_le_bytes);
    let positions = sample(9600, 3, &mut |bytes| {
        bytes.fill_with(|| stream.next().unwrap());
        Ok(())
    });
    assert_eq!((positions, stream.next()), (Ok(vec![9599, 5, 0]), Some(77)));
}

#[test]
fn sampling_reaches_positions_past_two_bytes() {
    let mut rng = StdRng::seed_from_u64(2);
    let positions = sample(81920, 137, &mut |bytes| {
        rng.fill_bytes(bytes);
        Ok(())
    });
    assert!((1 << 16..81920).contains(positions.unwrap().iter().max().unwrap()));
}

#[test]
fn a_stuck_or_failing_source_is_an_error() {
    assert_eq!(sample(100, 2, &mut |_| Ok(())), Err(NoRandomness));
    assert_eq!(sample(100, 1, &mut |_| Err(NoRandomness)), Err(NoRandomness));
}

#[test]
fn bits_are_added_at_any_offsets() {
    let mut rng = StdRng::seed_from_u64(3);
    let bit = |bytes: &[u8], i: usize| bytes[i / 8] >> (i % 8) & 1;
    for _ in 0..2000 {
        let (source, before): ([u8; 9], [u8; 9]) = rng.random();
        let [to, from, count] = [17, 17, 56].map(|bound| rng.random_range(0..bound));
        let mut after = before;
        bits::add(&mut after, to, &source, from, count);
        for i in 0..72 {
            let added = if (to..to + count).contains(&i) { bit(&source, i - to + from) } else { 0 };
            assert_eq!(bit(&after, i), bit(&before, i) ^ added);
        }
    }
}
