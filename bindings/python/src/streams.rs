//! The source and the destination of a file's encryption or decryption.

use crate::bytes::{Bytes, export};
use crate::error::system;
use crate::work::{Caller, interruptible};
use codekem::Zeroizing;
use codekem_files::{Error, Output};
use pyo3::prelude::*;
use std::fs::{self, File};
use std::io::{self, IoSlice, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

/// How much to ask of a file object at once. Each call may have to wait for the GIL.
const BLOCK: usize = 1 << 20;

/// A path, or a function that reads up to so many bytes or writes all of some.
#[derive(Clone)]
pub enum End {
    Path(PathBuf),
    Function(Arc<Py<PyAny>>),
}

impl<'py> FromPyObject<'_, 'py> for End {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match object.is_callable() {
            true => Ok(Self::Function(object.to_owned().unbind().into())),
            false => object.extract().map(Self::Path),
        }
    }
}

impl End {
    fn blame(&self, py: Python, error: io::Error) -> PyErr {
        match self {
            Self::Path(path) => system(py, error, path),
            Self::Function(_) => error.into(),
        }
    }
}

type Input<'a> = &'a mut (dyn Read + Send);
type Sink<'a> = &'a mut (dyn Write + Send);

/// Runs `work` from one end to the other, and commits a path only on success. The outer error is
/// an interruption or the failure of an end.
pub fn transfer(
    py: Python,
    source: End,
    destination: End,
    work: impl FnOnce(Input, Sink) -> Result<(), Error> + Send + 'static,
) -> PyResult<Result<(), Error>> {
    // The caller learns of a hidden name before anything is written under it. The process may
    // well end before an interrupted worker gets to remove that file.
    let (report, partial) = std::sync::mpsc::channel();
    let ends = (source.clone(), destination.clone());
    let outcome = interruptible(py, move |caller| {
        let mut input: Box<dyn Read + Send> = match ends.0 {
            End::Path(path) => Box::new(Watched(File::open(path).map_err(Error::Read)?, caller)),
            End::Function(read) => Box::new(Reader { read, caller, block: None, used: 0 }),
        };
        match ends.1 {
            End::Path(path) => {
                let mut output = Output::create(path).map_err(Error::Write)?;
                _ = report.send(output.partial_path().map(PathBuf::from));
                caller.check().map_err(Error::Write)?;
                work(&mut input, &mut output).map(|()| Some(output))
            }
            End::Function(write) => work(&mut input, &mut Writer { write, caller }).map(|()| None),
        }
    });
    let outcome = outcome.inspect_err(|_| {
        partial.try_iter().flatten().for_each(|path| _ = fs::remove_file(path));
    })?;
    let commit = |output: Option<Output>| output.map_or(Ok(()), Output::commit);
    match py.detach(|| commit(outcome?).map_err(Error::Write)) {
        Err(Error::Read(error)) => Err(source.blame(py, error)),
        Err(Error::Write(error)) => Err(destination.blame(py, error)),
        other => Ok(other),
    }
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
