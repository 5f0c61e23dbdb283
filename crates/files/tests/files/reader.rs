//! Reading any part of a file.

use crate::{encrypt, identity, pair};
use codekem_files::{Error, Format};
use std::io::{self, Cursor, Read, Seek, SeekFrom};

const CHUNK: usize = 64 << 10;

fn sample(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}

#[test]
fn it_behaves_as_a_cursor_over_the_plaintext_does() {
    let (recipients, identities) = pair(identity(1));
    for len in [0, 1, CHUNK, CHUNK + 1, 3 * CHUNK] {
        for format in [Format::Binary, Format::Armored] {
            let mut model = Cursor::new(sample(len));
            // The encrypted file need not start where its container does.
            let mut file = Cursor::new(
                [&b"other"[..], &encrypt(&recipients, model.get_ref(), format)].concat(),
            );
            file.set_position(5);
            let mut reader = identities.open(file).unwrap();
            assert_eq!(reader.size(), len as u64);

            let offsets = [0, 1, -1, 70_000, -65_536, 65_535, -200_000, i64::MAX];
            let kinds: [fn(i64) -> SeekFrom; 3] =
                [SeekFrom::End, SeekFrom::Current, |it| SeekFrom::Start(it as u64)];
            for to in offsets.into_iter().flat_map(|offset| kinds.map(|kind| kind(offset))) {
                assert_eq!(reader.seek(to).ok(), model.seek(to).ok(), "{to:?}");
                let [mut found, mut expected] = [vec![], vec![]];
                (&mut reader).take(66_000).read_to_end(&mut found).unwrap();
                (&mut model).take(66_000).read_to_end(&mut expected).unwrap();
                assert!(found == expected, "{len} {to:?}");
            }
        }
    }
}

/// Counts the bytes that are read.
struct Counted<'a>(Cursor<&'a [u8]>, &'a mut usize);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|count| *self.1 += count)
    }
}

impl Seek for Counted<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn it_reads_only_the_header_the_last_chunk_and_what_is_asked_for() {
    let (recipients, identities) = pair(identity(1));
    let (file, mut count) = (encrypt(&recipients, &sample(40 * CHUNK), Format::Binary), 0);
    let mut reader = identities.open(Counted(Cursor::new(&file), &mut count)).unwrap();
    reader.seek(SeekFrom::Start(20 * CHUNK as u64)).unwrap();
    reader.read_exact(&mut [0; 100]).unwrap();
    drop(reader);
    assert!(count < 3 * CHUNK, "{count}");
}

#[test]
fn a_cut_a_tail_or_a_swap_of_chunks_is_noticed() {
    let (recipients, identities) = pair(identity(1));
    let (mut file, sealed) = (encrypt(&recipients, &sample(3 * CHUNK), Format::Binary), CHUNK + 16);
    for cut in [1, 16, sealed - 16, sealed - 1, sealed, sealed + 1, 3 * sealed, 3 * sealed + 1] {
        assert!(identities.open(Cursor::new(&file[..file.len() - cut])).is_err(), "{cut}");
    }
    for tail in [1, 16, 17, sealed] {
        assert!(identities.open(Cursor::new([&file[..], &vec![0; tail]].concat())).is_err());
    }

    let start = file.len() - 3 * sealed;
    file[start..][..2 * sealed].rotate_left(sealed);
    let mut reader = identities.open(Cursor::new(file)).unwrap();
    for _ in 0..2 {
        let error = reader.read(&mut [0]).unwrap_err().downcast();
        assert!(matches!(error, Ok(Error::DamagedChunk { offset: 0, .. })));
    }
}
