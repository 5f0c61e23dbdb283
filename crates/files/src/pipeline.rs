//! Transforms a stream on several cores, in order and in bounded memory.
//!
//! Every worker does the same: read a batch, transform it, write it. A batch thus stays in one
//! core's cache. Workers take turns at the input under a lock. The output travels like a baton,
//! from the worker of one batch to the worker of the next. One that fails drops it, which stops
//! the rest, so the error reported is always the first in the stream.

use crate::{Error, Result};
use std::io::{self, Read, Write};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, sync_channel};
use std::{mem, panic, thread};
use zeroize::Zeroizing;

/// Writing is serial and takes about half the time, so more workers would only wait.
const MAX_WORKERS: usize = 4;

pub struct Batch<'a> {
    pub index: u64,
    /// Of the full length unless it is the last, and empty only if the whole stream is.
    pub bytes: &'a [u8],
    pub last: bool,
}

/// Cuts `input` into batches of `len` bytes, and writes what `transform` appends for each, even
/// if it then fails. It may append up to `room` bytes.
pub fn run(
    input: impl Read + Send,
    output: impl Write + Send,
    len: usize,
    room: usize,
    transform: impl Fn(Batch, &mut Vec<u8>) -> Result<()> + Sync,
) -> Result<()> {
    let (start, baton) = sync_channel(1);
    start.send(output).expect("the receiver is at hand");
    let source = Mutex::new(Source { input, ahead: None, index: 0, ended: false, baton });

    // Works on up to `batches` batches, and tells whether there are more.
    let work = |batches: u64| -> Result<bool> {
        let mut bytes = Zeroizing::new(vec![0; len + 1]);
        let mut result = Zeroizing::new(Vec::with_capacity(room));
        for _ in 0..batches {
            let (pass_on, next) = sync_channel(1);
            let (batch, baton) = match source.lock() {
                Ok(mut source) if !source.ended => {
                    (source.read(&mut bytes), mem::replace(&mut source.baton, next))
                }
                _ => return Ok(false),
            };
            let last = batch.as_ref().is_ok_and(|batch| batch.last);
            result.clear();
            let outcome = batch.map_err(Error::reading).and_then(|b| transform(b, &mut result));

            let Ok(mut output) = baton.recv() else { return Ok(false) };
            output.write_all(&result).map_err(Error::Write)?;
            outcome?;
            if last {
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
    /// The first byte of the next batch, read to learn that there is one.
    ahead: Option<u8>,
    index: u64,
    ended: bool,
    /// Yields the output once every batch read so far is written.
    baton: Receiver<W>,
}

impl<R: Read, W> Source<R, W> {
    /// `buffer` is one byte longer than a batch.
    fn read<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<Batch<'a>> {
        let mut len = 0;
        if let Some(byte) = self.ahead.take() {
            buffer[0] = byte;
            len = 1;
        }
        len += fill(&mut self.input, &mut buffer[len..]).inspect_err(|_| self.ended = true)?;
        if len == buffer.len() {
            len -= 1;
            self.ahead = Some(buffer[len]);
        } else {
            self.ended = true;
        }
        self.index += 1;
        Ok(Batch { index: self.index - 1, bytes: &buffer[..len], last: self.ended })
    }
}

/// Reads until `buffer` is full or the input ends, and returns the count.
pub fn fill(mut input: impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut len = 0;
    while len < buffer.len() {
        match input.read(&mut buffer[len..]) {
            Ok(0) => break,
            Ok(count) => len += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(len)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Copies 3,000 bytes in batches of 3, with `check` run on each batch's index.
    fn copy(check: impl Fn(u64) -> Result<()> + Sync) -> (Vec<u8>, Vec<u8>, Result<()>) {
        let input: Vec<u8> = (0..3000).map(|i| (i % 251) as u8).collect();
        let mut output = Vec::new();
        let outcome = run(&input[..], &mut output, 3, 3, |batch, out| {
            assert_eq!(batch.last, batch.index == 999);
            check(batch.index).map(|()| out.extend(batch.bytes))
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
            501 => Err(Error::TrailingData),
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
