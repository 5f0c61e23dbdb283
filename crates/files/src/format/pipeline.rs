//! Transforms a stream on several cores, in order and in bounded memory.
//!
//! A batch of chunks is read, transformed and written. Only one worker at a time can read, and only
//! one can write, but no batch belongs to a worker: each takes whichever [`Step`] is free, and
//! sleeps only if none is. Workers that waited for their turn would all go at the pace of the
//! slowest core, and a virtual machine can take as long to wake one as a batch takes.
//!
//! An error travels with its batch, so the one reported is always the first in the stream.

use crate::wiped::{WipedBytes, fill};
use crate::{Error, Result};
use std::collections::{BTreeMap, VecDeque};
use std::io::{self, IoSlice, Read, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{iter, mem, panic, thread};

/// Writing is serial and takes about half the time, so more workers would only wait.
const MAX_WORKERS: usize = 4;
/// Chunks in a batch: few enough for a core's cache, and enough to make sharing them out cheap.
const BATCH: usize = 4;
/// For each worker, how many batches may be on their way from the input to the output.
const WINDOW: usize = 3;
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
    let board = Board::new(Source { input, len, ahead: None, index: 0 }, output);
    let pipeline = Pipeline { board: Mutex::new(board), has_changed: Condvar::new(), transform };

    // A short stream needs no threads.
    pipeline.work_until(|board| board.written > 0);
    if pipeline.board().outcome.is_none() {
        let workers = thread::available_parallelism().map_or(1, |n| n.get().min(MAX_WORKERS));
        let help = || {
            pipeline.board().workers += 1;
            pipeline.work_until(|_| false)
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            let others: Vec<_> = (1..workers).filter_map(spawn).collect();
            pipeline.work_until(|_| false);
            for other in others {
                other.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
            }
        });
    }
    pipeline.board().outcome.take().expect("workers go on until there is an outcome")
}

struct Pipeline<R, W, T> {
    board: Mutex<Board<R, W>>,
    has_changed: Condvar,
    transform: T,
}

impl<R, W, T> Pipeline<R, W, T> {
    fn board(&self) -> MutexGuard<'_, Board<R, W>> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<R: Read, W: Write, T: Fn(&mut Chunk, &mut WipedBytes) -> Result<()>> Pipeline<R, W, T> {
    /// Takes steps until there is an outcome, or it has done `enough`.
    fn work_until(&self, enough: impl Fn(&Board<R, W>) -> bool) {
        let on_panic = StopsOthers(self);
        let mut spare = WipedBytes::default();
        let mut board = self.board();
        while board.outcome.is_none() && !enough(&board) {
            let Some(step) = board.next_step() else {
                board = self.has_changed.wait(board).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            drop(board);
            board = self.take(step, &mut spare);
            self.has_changed.notify_all();
        }
        mem::forget(on_panic);
    }

    /// Does a step's work, and only then locks the board, to put back what the step held.
    fn take(&self, step: Step<R, W>, spare: &mut WipedBytes) -> MutexGuard<'_, Board<R, W>> {
        let mut board;
        match step {
            Step::Read(mut source, mut batch) => {
                source.read(&mut batch);
                board = self.board();
                board.source = batch.end.is_none().then_some(source);
                board.to_transform.push_back(batch);
            }
            Step::Transform(mut batch) => {
                batch.transform(|chunk| (self.transform)(chunk, spare));
                board = self.board();
                board.to_write.insert(batch.number, batch);
            }
            Step::Write(mut output, mut batches) => {
                let outcome = write(&mut output, &mut batches);
                board = self.board();
                board.outcome = board.outcome.take().or(outcome);
                board.output = Some(output);
                board.written += batches.len() as u64;
                board.unused.append(&mut batches);
            }
        }
        board
    }
}

/// Is dropped only by a panic, and ends the stream, since others would wait for the lost batch.
struct StopsOthers<'a, R, W, T>(&'a Pipeline<R, W, T>);

impl<R, W, T> Drop for StopsOthers<'_, R, W, T> {
    fn drop(&mut self) {
        self.0.board().outcome = Some(Err(Error::Stopped));
        self.0.has_changed.notify_all();
    }
}

/// All that no worker holds.
struct Board<R, W> {
    /// Gone for good once it has ended.
    source: Option<Source<R>>,
    output: Option<W>,
    unused: Vec<Batch>,
    to_transform: VecDeque<Batch>,
    /// By their numbers.
    to_write: BTreeMap<u64, Batch>,
    /// How many batches have been begun, and how many of those written.
    begun: u64,
    written: u64,
    workers: usize,
    outcome: Option<Result<()>>,
}

/// A piece of work, with all that it needs.
enum Step<R, W> {
    Read(Source<R>, Batch),
    Transform(Batch),
    Write(W, Vec<Batch>),
}

impl<R, W> Board<R, W> {
    fn new(source: Source<R>, output: W) -> Self {
        Self {
            source: Some(source),
            output: Some(output),
            unused: Vec::new(),
            to_transform: VecDeque::new(),
            to_write: BTreeMap::new(),
            begun: 0,
            written: 0,
            workers: 1,
            outcome: None,
        }
    }

    /// The serial steps come first, since they may be what limits the whole.
    fn next_step(&mut self) -> Option<Step<R, W>> {
        (self.writing())
            .or_else(|| self.reading())
            .or_else(|| self.to_transform.pop_front().map(Step::Transform))
    }

    /// Takes all the batches that are due, up to one that ends the stream.
    fn writing(&mut self) -> Option<Step<R, W>> {
        let output = self.output.take_if(|_| self.to_write.contains_key(&self.written))?;
        let first = self.to_write.remove(&self.written);
        let next = |batch: &Batch| match batch.end {
            None => self.to_write.remove(&(batch.number + 1)),
            Some(_) => None,
        };
        Some(Step::Write(output, iter::successors(first, next).collect()))
    }

    /// Reads ahead by a batch for each other worker, so that it has work while the input is busy.
    /// A lone worker does not: while it waited for a pipe, nobody would pass on what has come.
    fn reading(&mut self) -> Option<Step<R, W>> {
        let has_room = self.begun - self.written < (WINDOW * self.workers) as u64;
        let source = self.source.take_if(|_| has_room && self.to_transform.len() < self.workers)?;
        let batch = Batch { number: self.begun, ..self.unused.pop().unwrap_or_default() };
        self.begun += 1;
        Some(Step::Read(source, batch))
    }
}

#[derive(Default)]
struct Batch {
    number: u64,
    /// Only the first `len` count.
    chunks: [Chunk; BATCH],
    len: usize,
    /// How the stream ends, if it does so after these chunks.
    end: Option<Result<()>>,
}

impl Batch {
    /// A chunk that fails ends the stream.
    fn transform(&mut self, mut transform: impl FnMut(&mut Chunk) -> Result<()>) {
        for i in 0..self.len {
            if let Err(error) = transform(&mut self.chunks[i]) {
                (self.len, self.end) = (i + 1, Some(Err(error)));
                return;
            }
        }
    }
}

struct Source<R> {
    input: R,
    len: usize,
    /// The first byte of the next chunk, read to learn that there is one.
    ahead: Option<u8>,
    index: u64,
}

impl<R: Read> Source<R> {
    /// Fills a batch, or as much of it as the input gives before it ends or fails.
    fn read(&mut self, batch: &mut Batch) {
        batch.len = 0;
        while batch.len < BATCH && batch.end.is_none() {
            let chunk = &mut batch.chunks[batch.len];
            match self.read_chunk(chunk) {
                Ok(()) => (batch.len, batch.end) = (batch.len + 1, chunk.last.then_some(Ok(()))),
                Err(error) => batch.end = Some(Err(Error::reading(error))),
            }
        }
    }

    fn read_chunk(&mut self, Chunk { index, last, bytes }: &mut Chunk) -> io::Result<()> {
        bytes.set_len(0);
        bytes.set_len(self.len + GROWTH);
        bytes[0] = self.ahead.unwrap_or(0);
        let carried = usize::from(self.ahead.is_some());
        let len = carried + fill(&mut self.input, &mut bytes[carried..=self.len])?;
        self.ahead = (len > self.len).then(|| bytes[self.len]);
        bytes.set_len(len.min(self.len));
        (*index, *last) = (self.index, self.ahead.is_none());
        self.index += 1;
        Ok(())
    }
}

/// Writes batches, and gives the stream's outcome if it has now ended.
fn write(mut output: impl Write, batches: &mut [Batch]) -> Option<Result<()>> {
    let chunks = batches.iter().flat_map(|batch| &batch.chunks[..batch.len]);
    if let Err(error) = write_all(&mut output, chunks) {
        return Some(Err(Error::Write(error)));
    }
    let end = batches.last_mut()?.end.take()?;
    Some(end.and_then(|()| output.flush().map_err(Error::Write)))
}

/// Writes the chunks, in one system call where the output allows.
fn write_all<'a>(
    mut output: impl Write,
    chunks: impl Iterator<Item = &'a Chunk>,
) -> io::Result<()> {
    let pieces = chunks.filter(|chunk| !chunk.bytes.is_empty());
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
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use std::time::{Duration, Instant};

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
                thread::sleep(Duration::from_millis(20));
                Err(Error::Truncated)
            }
            501.. => Err(Error::TrailingData),
            _ => Ok(()),
        });
        assert!(matches!(outcome, Err(Error::Truncated)));
        assert_eq!(input[..1500], output);
    }

    /// Reads by calling a function.
    struct Calls<F>(F);

    impl<F: FnMut() -> io::Result<usize>> Read for Calls<F> {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0()
        }
    }

    /// Counts the bytes written.
    struct Counts<'a>(&'a AtomicU64);

    impl Write for Counts<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.fetch_add(bytes.len() as u64, Relaxed);
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn what_has_come_is_passed_on_while_the_input_waits() {
        for len in (1..40).map(|batches| (batches * BATCH) as u64) {
            let (written, start) = (AtomicU64::new(0), Instant::now());
            let waiting = Calls(|| {
                while written.load(Relaxed) < len {
                    assert!(start.elapsed() < Duration::from_secs(60), "the output has stalled");
                    thread::yield_now();
                }
                Ok(0)
            });
            let input = io::repeat(0).take(len + 1).chain(waiting);
            run(input, Counts(&written), 1, |_, _| Ok(())).unwrap();
            assert_eq!(written.into_inner(), len + 1);
        }
    }

    #[test]
    fn others_go_only_so_far_past_a_slow_batch() {
        let furthest = AtomicU64::new(0);
        let (_, _, outcome) = copy(|index| {
            furthest.fetch_max(index, Relaxed);
            if index == 500 {
                thread::sleep(Duration::from_millis(20));
                assert!(furthest.load(Relaxed) < 500 + (MAX_WORKERS * WINDOW * BATCH) as u64);
            }
            Ok(())
        });
        outcome.unwrap();
    }

    #[test]
    fn a_failed_read_comes_after_the_chunks_before_it() {
        let copy = |damaged| {
            let input = io::repeat(0).take(103).chain(Calls(|| Err(io::Error::other("planted"))));
            let written = AtomicU64::new(0);
            let check = |index| if index == damaged { Err(Error::Truncated) } else { Ok(()) };
            let outcome = run(input, Counts(&written), 1, |chunk, _| check(chunk.index));
            (outcome, written.into_inner())
        };
        assert!(matches!(copy(u64::MAX), (Err(Error::Read(_)), 102)));
        assert!(matches!(copy(100), (Err(Error::Truncated), 101)));
    }

    #[test]
    #[should_panic(expected = "planted")]
    fn a_panic_is_passed_on_and_leaves_no_worker_waiting() {
        let _ = copy(|index| if index == 500 { panic!("planted") } else { Ok(()) });
    }
}
