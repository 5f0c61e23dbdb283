//! Transforms a stream on several cores, in order and in bounded memory.
//!
//! Every worker does the same: read a batch of chunks, transform them in place, write them. A
//! batch thus stays in one core's cache. Workers take turns at the input under a lock. The output
//! travels like a baton, from the worker of one batch to the worker of the next. One that fails
//! drops it, which stops the rest, so the error reported is always the first in the stream.

use crate::wiped::{WipedBytes, fill};
use crate::{Error, Result};
use std::io::{self, IoSlice, Read, Write};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, sync_channel};
use std::{mem, panic, thread};

/// Writing is serial and takes about half the time, so more workers would only wait.
const MAX_WORKERS: usize = 4;
/// Chunks in a batch: few enough for a core's cache, and enough to make taking turns cheap.
const BATCH: usize = 8;
/// How much a transform may lengthen a chunk. More would move it.
const GROWTH: usize = 16;

#[derive(Default)]
pub struct Chunk {
    pub index: u64,
    pub last: bool,
    /// Of the full length unless it is the last, and empty only if the whole stream is.
    pub bytes: WipedBytes,
}

/// Cuts `input` into chunks of `len` bytes, and writes what `transform` leaves of each, even if
/// it fails. `transform` also gets a spare buffer, which it may swap with the chunk's.
pub fn run(
    input: impl Read + Send,
    output: impl Write + Send,
    len: usize,
    transform: impl Fn(&mut Chunk, &mut WipedBytes) -> Result<()> + Sync,
) -> Result<()> {
    let (start, baton) = sync_channel(1);
    start.send(output).expect("the receiver is at hand");
    let source = Mutex::new(Source { input, len, ahead: None, index: 0, ended: false, baton });

    // Works on up to `batches` batches, and tells whether there are more.
    let work = |batches: u64| -> Result<bool> {
        let mut chunks: [Chunk; BATCH] = Default::default();
        let mut spare = WipedBytes::default();
        for _ in 0..batches {
            let (pass_on, next) = sync_channel(1);
            let (count, baton) = match source.lock() {
                Ok(mut source) if !source.ended => {
                    (source.read(&mut chunks), mem::replace(&mut source.baton, next))
                }
                _ => return Ok(false),
            };
            let mut done = 0;
            let outcome = count.map_err(Error::reading).and_then(|count| {
                let mut chunks = chunks[..count].iter_mut().inspect(|_| done += 1);
                chunks.try_for_each(|chunk| transform(chunk, &mut spare))
            });

            let Ok(mut output) = baton.recv() else { return Ok(false) };
            write_all(&mut output, &chunks[..done]).map_err(Error::Write)?;
            outcome?;
            if chunks[done - 1].last {
                return output.flush().map(|()| false).map_err(Error::Write);
            }
            // Nobody waits for it only after a panic, which the scope below passes on.
            let _ = pass_on.send(output);
        }
        Ok(true)
    };

    // A short stream needs no threads.
    if !work(1)? {
        return Ok(());
    }
    let workers = thread::available_parallelism().map_or(1, |n| n.get().min(MAX_WORKERS));
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || work(u64::MAX)).ok();
        let others: Vec<_> = (1..workers).filter_map(spawn).collect();
        let mut outcome = work(u64::MAX);
        for other in others {
            outcome = outcome.and(other.join().unwrap_or_else(|p| panic::resume_unwind(p)));
        }
        outcome.map(drop)
    })
}

struct Source<R, W> {
    input: R,
    len: usize,
    /// The first byte of the next chunk, read to learn that there is one.
    ahead: Option<u8>,
    index: u64,
    ended: bool,
    /// Yields the output once every batch read so far is written.
    baton: Receiver<W>,
}

impl<R: Read, W> Source<R, W> {
    /// Fills chunks until the input ends, and returns how many.
    fn read(&mut self, chunks: &mut [Chunk]) -> io::Result<usize> {
        for (count, chunk) in (1..).zip(&mut *chunks) {
            let bytes = &mut chunk.bytes;
            bytes.set_len(0);
            bytes.set_len(self.len + GROWTH);
            bytes[0] = self.ahead.unwrap_or(0);
            let carried = usize::from(self.ahead.is_some());
            let read = fill(&mut self.input, &mut bytes[carried..=self.len]);
            let len = carried + read.inspect_err(|_| self.ended = true)?;
            self.ahead = (len > self.len).then(|| bytes[self.len]);
            bytes.set_len(len.min(self.len));
            self.ended = self.ahead.is_none();
            (chunk.index, chunk.last) = (self.index, self.ended);
            self.index += 1;
            if self.ended {
                return Ok(count);
            }
        }
        Ok(chunks.len())
    }
}

/// Writes the chunks, in one system call where the output allows.
fn write_all(mut output: impl Write, chunks: &[Chunk]) -> io::Result<()> {
    let pieces = chunks.iter().filter(|chunk| !chunk.bytes.is_empty());
    let mut pieces: Vec<_> = pieces.map(|chunk| IoSlice::new(&chunk.bytes)).collect();
    let mut rest = &mut pieces[..];
    while !rest.is_empty() {
        match output.write_vectored(rest) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(count) => IoSlice::advance_slices(&mut rest, count),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Copies 3,000 bytes in chunks of 3, with `check` run on each chunk's index.
    fn copy(check: impl Fn(u64) -> Result<()> + Sync) -> (Vec<u8>, Vec<u8>, Result<()>) {
        let input: Vec<u8> = (0..3000).map(|i| (i % 251) as u8).collect();
        let mut output = Vec::new();
        let outcome = run(&input[..], &mut output, 3, |chunk, _| {
            assert_eq!(chunk.last, chunk.index == 999);
            check(chunk.index).inspect_err(|_| chunk.bytes.set_len(0))
        });
        (input, output, outcome)
    }

    #[test]
    fn order_is_kept() {
        let (input, output, outcome) = copy(|_| Ok(()));
        outcome.unwrap();
        assert_eq!(input, output);
    }

    #[test]
    fn the_first_error_wins_and_nothing_after_it_is_written() {
        let (input, output, outcome) = copy(|index| match index {
            500 => {
                thread::sleep(std::time::Duration::from_millis(20));
                Err(Error::Truncated)
            }
            501.. => Err(Error::TrailingData),
            _ => Ok(()),
        });
        assert!(matches!(outcome, Err(Error::Truncated)));
        assert_eq!(input[..1500], output);
    }

    #[test]
    #[should_panic(expected = "planted")]
    fn a_panic_is_passed_on_and_leaves_no_worker_waiting() {
        let _ = copy(|index| if index == 500 { panic!("planted") } else { Ok(()) });
    }
}
