//! The files and standard streams that arguments name.

use crate::shared::flags::Usage;
use crate::shared::redact::redact;
use crate::shared::terminal::{self, TextOnly, for_text};
use crate::shared::{pipes, process};
use anyhow::{Context, Result, anyhow, bail, ensure};
use codekem_files::internal::{
    WipedBytes, descriptor, is_device, printable, regular, require_memory,
};
use codekem_files::{Origin, Output, Recipients};
use same_file::Handle;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf, is_separator};
use std::sync::OnceLock;
use zeroize::Zeroizing;

pub const STDOUT_FAILED: &str = "cannot write to standard output";

/// An encrypted file whose plaintext goes into a pipe.
static PIPED: OnceLock<Origin> = OnceLock::new();

/// Writes data to standard output. Unlike `print!`, it does not panic on a closed pipe.
pub fn print(data: impl AsRef<[u8]>) -> Result<()> {
    for_text(stdout()?).write_all(data.as_ref()).context(STDOUT_FAILED)
}

/// Writes a line to standard error, where a failure has nowhere to be reported.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(redact(&format!("{message}\n")).as_bytes());
}

/// The same for a secret. A file that the shell has made for it becomes private.
pub fn print_secret(data: &[u8]) -> Result<()> {
    Output::direct(stdout()?, true).and_then(|mut it| it.write_all(data)).context(STDOUT_FAILED)
}

pub fn stdout() -> Result<File> {
    process::stdout().context(STDOUT_FAILED)
}

/// If the shell has sent standard output to a file, waits until that is on the disk.
pub fn sync_stdout() -> Result<()> {
    let Ok(stdout) = process::stdout() else { return Ok(()) };
    Output::direct(stdout, false).and_then(Output::commit).context(STDOUT_FAILED)
}

/// After a failed decryption into a pipe, ends the pipe but keeps the file's lock a moment longer.
/// An `encrypt` further down then sees the lock, even behind a program such as `gzip`, which makes
/// something of nothing.
pub fn outlast_pipeline() {
    if PIPED.get().is_some() && pipes::close_stdout() {
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
}

/// Whether the path is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn is_stdout(path: &Path) -> bool {
    is_standard(path) || ["/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name))
}

fn is_stdin(path: &Path) -> bool {
    is_standard(path) || ["/dev/stdin", "/dev/fd/0"].iter().any(|name| path == Path::new(name))
}

fn is_file(path: &Path) -> bool {
    !is_device(path) && path.is_file()
}

/// A path as messages show it.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub struct Input {
    pub name: String,
    pub file: File,
    pub origin: Origin,
    /// All of the input, if it came from a terminal and has been read.
    typed: Option<WipedBytes>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let name = if is_stdin(path) { "standard input".into() } else { shown(path) };
        let input = Self::open_as(path, name.clone());
        ensure!(
            input.is_ok() || name.len() < 60 || !name.starts_with("age1"),
            Usage("a file's name is needed here; a public key's text goes after -r")
        );
        input.with_context(|| format!("cannot open {name}"))
    }

    /// Leaves it to the caller what to say of a failure.
    pub fn open_as(path: &Path, name: String) -> io::Result<Self> {
        let file = match is_stdin(path) {
            true => process::stdin()?,
            false => descriptor(path)?.map_or_else(|| File::open(path), Ok)?,
        };
        Ok(Self { name, origin: Origin::of(&file)?, file, typed: None })
    }

    /// Opens a key, which the output must not overwrite.
    pub fn open_key(path: &Path, output: Option<&Path>) -> Result<Self> {
        let mut key = Self::open(path)?;
        key.finish_typing(false)?;
        ensure!(!key.is_at(output), "the output would overwrite the key {}", key.name);
        Ok(key)
    }

    /// If the input is a terminal, reads it to its end, or to that of the armor in it.
    pub fn finish_typing(&mut self, is_armor: bool) -> Result<()> {
        if self.file.is_terminal() {
            let typed = terminal::read_typed(&self.file, is_armor);
            self.typed = Some(typed.with_context(|| format!("cannot read {}", self.name))?);
        }
        Ok(())
    }

    /// Locks an encrypted file if its plaintext goes into a pipe, so that the other end cannot
    /// replace it.
    pub fn hold_for_pipeline(&self, output: Option<&Path>) {
        let is_pipe = |stdout| pipes::is_pipe(&stdout);
        if self.size().is_some() && output.is_none_or(is_stdout) && stdout().is_ok_and(is_pipe) {
            PIPED.get_or_init(|| self.origin.clone()).hold();
        }
    }

    /// Refuses, before any prompt, to let a pipe replace the file that is being read into it. The
    /// command at its other end gets a moment to start.
    pub fn check_pipeline(&self, output: Option<&Path>) -> Result<()> {
        let Some(path) = output.filter(|path| is_file(path)) else { return Ok(()) };
        pipes::wait_for_writer(&self.file);
        self.origin.check_destination(path).with_context(|| cannot_write(path))
    }

    pub fn reader(&self) -> impl Read + Send {
        self.origin.track(match &self.typed {
            Some(typed) => Box::new(&**typed) as Box<dyn Read + Send>,
            None => Box::new(&self.file),
        })
    }

    /// The next `limit` bytes, or all that are left. Up to 64 KiB are read without growing the
    /// buffer, which would leave copies of a secret key behind.
    pub fn read_up_to(&self, limit: u64) -> Result<Zeroizing<Vec<u8>>> {
        let mut bytes = Zeroizing::new(Vec::with_capacity(limit.min(64 << 10) as usize));
        let read = self.reader().take(limit).read_to_end(&mut bytes);
        read.with_context(|| format!("cannot read {}", self.name))?;
        Ok(bytes)
    }

    /// The same for work that keeps a few copies of its whole input in memory.
    pub fn read_whole(&self, limit: u64) -> Result<Zeroizing<Vec<u8>>> {
        const COPIES: u64 = 4;
        let require = |len: u64| require_memory(len.saturating_mul(COPIES), "this scheme");
        require(self.size().unwrap_or(0).min(limit)).context(self.name.clone())?;
        let bytes = self.read_up_to(limit)?;
        if self.size().is_none() {
            require(bytes.len() as u64).context(self.name.clone())?;
        }
        Ok(bytes)
    }

    /// The size of a regular file.
    pub fn size(&self) -> Option<u64> {
        regular(&self.file).ok().flatten().map(|metadata| metadata.len())
    }

    /// Whether this is the same regular file as `other`.
    fn is(&self, other: &File) -> bool {
        let handle = |file: &File| file.try_clone().and_then(Handle::from_file).ok();
        self.size().is_some() && handle(&self.file).is_some_and(|ours| Some(ours) == handle(other))
    }

    pub fn is_at(&self, path: Option<&Path>) -> bool {
        // Opening a pipe could block.
        path.is_some_and(|path| is_file(path) && File::open(path).is_ok_and(|file| self.is(&file)))
    }
}

/// Refuses to read standard input for two purposes.
pub fn check_stdin<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let uses = paths.into_iter().filter(|path| is_stdin(path)).count();
    ensure!(uses < 2, Usage("standard input can hold only one of the keys and the data"));
    Ok(())
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write to {}", shown(path))
}

/// Starts a file that holds no secret. It replaces any at `path` once it is given to [`commit`].
pub fn create(path: &Path) -> Result<Output> {
    Output::create_public(path).with_context(|| cannot_write(path))
}

pub fn commit(output: Output, path: &Path) -> Result<()> {
    output.commit().with_context(|| cannot_write(path))
}

/// Writes a whole file that holds no secret, and replaces any at `path`.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut output = create(path)?;
    output.write_all(bytes).with_context(|| cannot_write(path))?;
    commit(output, path)
}

/// What is made from an input.
#[derive(Clone, Copy)]
pub enum Product<'a> {
    Plaintext,
    AgeFile(&'a Recipients),
    OtherCiphertext,
}

impl Product<'_> {
    fn start(self, path: &Path, origin: &Origin) -> io::Result<Output> {
        match self {
            Self::Plaintext => Output::for_plaintext(path, origin),
            Self::AgeFile(recipients) => recipients.output(path, origin),
            Self::OtherCiphertext => Output::for_ciphertext(path, origin),
        }
    }
}

/// Has `run` write to `output` or standard output, and commits a file only on success. `run` is
/// told whether a person sees what it writes, and what to say if a write fails.
pub fn deliver(
    input: Input,
    output: Option<&Path>,
    product: Product,
    run: impl FnOnce(&Input, &mut (dyn Write + Send), bool, String) -> Result<()>,
) -> Result<()> {
    if let Some(path) = output.filter(|path| !is_stdout(path)) {
        let mut file = product.start(path, &input.origin).with_context(|| cannot_write(path))?;
        run(&input, &mut file, false, cannot_write(path))?;
        pipes::wait_for_interruption(&input.file);
        // It may be the file to replace, which Windows wants closed.
        drop(input);
        return commit(file, path);
    }
    let stdout = stdout()?;
    // Appending to the input would go on until the disk is full.
    ensure!(!input.is(&stdout), "standard output is the input file: use -o to replace a file");
    match stdout.is_terminal() {
        true if output.is_none() => {
            run(&input, &mut TextOnly(for_text(stdout)), true, STDOUT_FAILED.into())
        }
        shown => {
            let is_secret = matches!(product, Product::Plaintext);
            let mut stdout = Output::direct(stdout, is_secret).context(STDOUT_FAILED)?;
            run(&input, &mut stdout, shown, STDOUT_FAILED.into())
        }
    }
}

/// NAME.key and NAME.pub, neither of which exists. `-o alice.key` means `-o alice`.
pub fn new_key_paths(name: &Path) -> Result<[PathBuf; 2]> {
    let text = name.to_string_lossy();
    let is_folder = ["", ".", ".."].contains(&text.rsplit(is_separator).next().unwrap_or_default());
    let is_stream = is_standard(name)
        || is_device(name)
        || name.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
        || name.starts_with("/dev/fd")
        || descriptor(name).is_ok_and(|it| it.is_some());
    ensure!(
        !is_folder && !is_stream,
        Usage("-o takes the name that the two files share, as in -o alice")
    );
    let has_extension = name.extension().is_some_and(|extension| extension == "key");
    let stem = if has_extension { name.with_extension("") } else { name.into() };
    let paths = [".key", ".pub"].map(|extension| {
        let mut path = stem.clone();
        path.as_mut_os_string().push(extension);
        path
    });
    // Writing checks this too, but only after a passphrase has been typed and the keys made.
    for path in &paths {
        ensure!(!path.exists(), "{} already exists, and keys are never replaced", shown(path));
    }
    Ok(paths)
}

/// Writes a secret key and its public key: both or neither, and over nothing.
pub fn write_key_pair(secret: (&Path, &[u8]), public: (&Path, &[u8])) -> Result<()> {
    // The secret key goes first, since it is of use alone.
    Output::commit_pair([prepare_key(secret, true)?, prepare_key(public, false)?])
        .map_err(|(index, error)| anyhow!(error).context(cannot_write([secret.0, public.0][index])))
}

/// Writes one key, over nothing.
pub fn write_key(path: &Path, bytes: &[u8], is_secret: bool) -> Result<()> {
    commit(prepare_key((path, bytes), is_secret)?, path)
}

fn is_null(path: &Path) -> bool {
    match cfg!(windows) {
        true => std::path::absolute(path)
            .is_ok_and(|it| it.as_os_str().eq_ignore_ascii_case(r"\\.\NUL")),
        false => path.canonicalize().is_ok_and(|path| path == Path::new("/dev/null")),
    }
}

fn prepare_key((path, bytes): (&Path, &[u8]), is_secret: bool) -> Result<Output> {
    if is_secret && is_null(path) {
        bail!("the secret key would be lost in {}", shown(path));
    }
    let written = Output::create_new(path, is_secret)
        .and_then(|mut output| output.write_all(bytes).map(|()| output));
    written.with_context(|| cannot_write(path))
}
