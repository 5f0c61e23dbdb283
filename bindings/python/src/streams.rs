//! The source and the destination of a file's encryption or decryption.

use crate::bytes::{Bytes, export};
use crate::error::Failure;
use crate::work::{Caller, interruptible};
use codekem::Zeroizing;
use codekem_files::internal::descriptor;
use codekem_files::{Error, Format, Identities, Origin, Output, Recipients};
use pyo3::prelude::*;
use std::fs::{self, File};
use std::io::{self, IoSlice, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How much to ask of a file object at once. Each call may have to wait for the GIL.
const BLOCK: usize = 1 << 20;

#[derive(FromPyObject)]
pub enum Source {
    Path(PathBuf),
    /// A function that reads up to so many bytes; whether its file can seek and is at its start; and the path of its
    /// descriptor, if it reads that unchanged.
    Object(Py<PyAny>, bool, Option<PathBuf>),
}

#[derive(FromPyObject)]
pub enum Destination {
    Path(PathBuf),
    /// A function that writes all of some bytes.
    Object(Py<PyAny>),
}

pub enum Job {
    Encrypt(Recipients, Format),
    Decrypt(Identities),
}

impl Job {
    fn run(&self, input: impl Read + Send, output: impl Write + Send) -> Result<(), Error> {
        match self {
            Self::Encrypt(recipients, format) => recipients.encrypt(input, output, *format),
            Self::Decrypt(identities) => identities.decrypt(input, output),
        }
    }

    fn output(&self, path: &Path, origin: &Origin) -> io::Result<Output> {
        match self {
            Self::Encrypt(recipients, _) => recipients.output(path, origin),
            Self::Decrypt(_) => Output::for_plaintext(path, origin),
        }
    }
}

impl Source {
    fn open(self, caller: &Caller) -> io::Result<(Box<dyn Read + Send + '_>, Origin)> {
        Ok(match self {
            Self::Path(path) => {
                let file = File::open(path)?;
                let origin = Origin::of(&file)?;
                (Box::new(Watched(file, caller)), origin)
            }
            Self::Object(read, is_whole, path) => {
                let origin = match path.and_then(|path| descriptor(&path).ok()?) {
                    Some(file) => Origin::of(&file)?,
                    None if is_whole => Origin::whole(),
                    None => Origin::stream(),
                };
                (Box::new(Reader { read: read.into(), caller, block: None, used: 0 }), origin)
            }
        })
    }
}

/// Runs the job that `prepare` gives from one end to the other, and commits a path only on success.
/// The outer error is an interruption, or a file object's exception.
pub fn transfer(
    py: Python,
    source: Source,
    destination: Destination,
    prepare: impl FnOnce(&Origin) -> Result<Job, Failure> + Send + 'static,
) -> PyResult<Result<(), Failure>> {
    let from = if let Source::Path(path) = &source { path.clone() } else { PathBuf::new() };
    let to = if let Destination::Path(path) = &destination { path.clone() } else { PathBuf::new() };
    // The caller learns of a hidden name before anything is written under it. The process may
    // well end before an interrupted worker gets to remove that file.
    let (report, partial) = std::sync::mpsc::channel();
    let outcome = interruptible(py, move |caller| -> Result<Option<Output>, Failure> {
        let (input, origin) = source.open(caller).map_err(Error::Read)?;
        let (job, input) = (prepare(&origin)?, origin.track(input));
        match destination {
            Destination::Path(path) => {
                let mut output = job.output(&path, &origin).map_err(Error::Write)?;
                _ = report.send(output.partial_path().map(PathBuf::from));
                caller.check().map_err(Error::Write)?;
                job.run(input, &mut output)?;
                Ok(Some(output))
            }
            Destination::Object(write) => {
                // It may be a pipe that leads back to the source.
                origin.hold();
                job.run(input, Writer { write: write.into(), caller })?;
                Ok(None)
            }
        }
    });
    let outcome = outcome.inspect_err(|_| {
        partial.try_iter().flatten().for_each(|path| _ = fs::remove_file(path));
    })?;
    let commit = |output: Option<Output>| output.map_or(Ok(()), Output::commit);
    let committed = py.detach(|| Ok(commit(outcome?).map_err(Error::Write)?));
    Ok(committed.map_err(|failure: Failure| failure.between(&from, &to)))
}

/// A file that fails once the caller has left.
struct Watched<'a>(File, &'a Caller);

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.check()?;
        self.0.read(buffer)
    }
}

struct Reader<'a> {
    read: Arc<Py<PyAny>>,
    caller: &'a Caller,
    /// What the last call gave. An empty block is the end, and stays.
    block: Option<Bytes>,
    used: usize,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.as_ref().is_none_or(|block| self.used == block.len() && self.used > 0) {
            let read = self.read.clone();
            self.block = Some(self.caller.ask(move |py| read.bind(py).call1((BLOCK,))?.extract())?);
            self.used = 0;
        }
        let count = (&self.block.as_deref().unwrap_or_default()[self.used..]).read(buffer)?;
        self.used += count;
        Ok(count)
    }
}

struct Writer<'a> {
    write: Arc<Py<PyAny>>,
    caller: &'a Caller,
}

impl Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_vectored(&[IoSlice::new(bytes)])
    }

    fn write_vectored(&mut self, pieces: &[IoSlice]) -> io::Result<usize> {
        let pieces: Vec<&[u8]> = pieces.iter().map(|piece| &**piece).collect();
        let (write, block) = (self.write.clone(), Zeroizing::new(pieces.concat()));
        self.caller.ask(move |py| write.call1(py, (export(py, &block)?,)).map(|_| block.len()))
    }

    /// A file object is its owner's to flush.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
