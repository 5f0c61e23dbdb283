//! The files and standard streams that arguments name.

use crate::args::Usage;
#[cfg(unix)]
use crate::signals::undivided;
use crate::terminal::TextOnly;
use anyhow::{Context, Result, bail, ensure};
use codekem_files::Output;
use same_file::Handle;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use zeroize::Zeroizing;

pub const STDOUT_FAILED: &str = "cannot write to standard output";

/// Writes data to standard output. Unlike `print!`, it does not panic on a closed pipe.
pub fn print(data: impl AsRef<[u8]>) -> Result<()> {
    stdout()?.write_all(data.as_ref()).context(STDOUT_FAILED)
}

/// Writes a line to standard error, where a failure has nowhere to be reported.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Standard output without the standard library's buffer, which looks for line breaks and
/// keeps a copy of secrets.
pub fn stdout() -> Result<File> {
    duplicate(io::stdout()).context(STDOUT_FAILED)
}

#[cfg(unix)]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// Whether the path is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub struct Input {
    pub name: String,
    pub file: File,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let (name, file) = match is_standard(path) {
            true => ("standard input".into(), duplicate(io::stdin())),
            false => (path.display().to_string(), File::open(path)),
        };
        // The message below would show the secret key, or pages of the public one.
        if file.is_err() && name.len() > 60 && name.starts_with("AGE-") {
            bail!(Usage("a secret key is given by the name of its file, not by its text"));
        }
        if file.is_err() && name.len() > 60 && name.starts_with("age1") {
            bail!(Usage("a file's name is needed here; a public key's text goes after -r"));
        }
        Ok(Self { file: file.with_context(|| format!("cannot open {name}"))?, name })
    }

    /// Opens a key, which the output must not overwrite.
    pub fn open_key(path: &Path, output: Option<&Path>) -> Result<Self> {
        let key = Self::open(path)?;
        let overwritten = output.is_some_and(|output| key.is_at(output));
        ensure!(!overwritten, "the output would overwrite the key {}", key.name);
        Ok(key)
    }

    /// The next `limit` bytes, or all that are left. Up to 64 KiB are read without growing the
    /// buffer, which would leave copies of a secret key behind.
    pub fn read_up_to(&self, limit: u64) -> Result<Zeroizing<Vec<u8>>> {
        let mut bytes = Zeroizing::new(Vec::with_capacity(limit.min(64 << 10) as usize));
        let read = (&self.file).take(limit).read_to_end(&mut bytes);
        read.with_context(|| format!("cannot read {}", self.name))?;
        Ok(bytes)
    }

    /// The size of a regular file.
    pub fn size(&self) -> Option<u64> {
        self.file.metadata().ok().filter(fs::Metadata::is_file).map(|metadata| metadata.len())
    }

    /// Whether this is the same regular file as `other`.
    pub fn is(&self, other: &File) -> bool {
        let handle = |file: &File| file.try_clone().and_then(Handle::from_file).ok();
        self.size().is_some() && handle(&self.file).is_some_and(|ours| Some(ours) == handle(other))
    }

    fn is_at(&self, path: &Path) -> bool {
        // Opening a pipe could block.
        path.is_file() && File::open(path).is_ok_and(|file| self.is(&file))
    }
}

/// Refuses to read standard input for two purposes.
pub fn check_stdin<'a>(paths: impl IntoIterator<Item = &'a std::path::PathBuf>) -> Result<()> {
    let uses = paths.into_iter().filter(|path| is_standard(path)).count();
    ensure!(uses < 2, Usage("standard input can hold only one of the keys and the data"));
    Ok(())
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write to {}", path.display())
}

/// Starts a file that replaces any at `path` once it is given to [`commit`].
pub fn create(path: &Path) -> Result<Output> {
    start(path, || Output::create(path))
}

fn start(path: &Path, open: impl FnOnce() -> io::Result<Output>) -> Result<Output> {
    // A pipe gets no hidden file, and opening it waits for a reader.
    let output = if path.exists() && !path.is_file() {
        open()
    } else {
        undivided(|hidden| open().inspect(|it| hidden.extend(it.partial_path().map(Into::into))))
    };
    output.with_context(|| cannot_write(path))
}

/// Gives the file its name.
pub fn commit(output: Output, path: &Path) -> Result<()> {
    // The disk may take long, and Ctrl-C must work meanwhile.
    output.sync().and_then(|()| undivided(|_| output.commit())).with_context(|| cannot_write(path))
}

/// Writes a whole file, which replaces any at `path`.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut output = create(path)?;
    output.write_all(bytes).with_context(|| cannot_write(path))?;
    commit(output, path)
}

#[cfg(not(unix))]
fn undivided<T>(step: impl FnOnce(&mut Vec<std::path::PathBuf>) -> T) -> T {
    step(&mut Vec::new())
}

/// Has `run` write to `output` or standard output, and commits a file only on success. `run` is
/// told whether a person sees what it writes, and what to say if a write fails.
pub fn deliver(
    input: &Input,
    output: Option<&Path>,
    run: impl FnOnce(&mut (dyn Write + Send), bool, String) -> Result<()>,
) -> Result<()> {
    // Opening /dev/stdout anew would lose the position that the shell shares with us.
    let is_stdout = |path: &Path| is_standard(path) || path == Path::new("/dev/stdout");
    if let Some(path) = output.filter(|path| !is_stdout(path)) {
        let mut file = create(path)?;
        run(&mut file, false, cannot_write(path))?;
        return commit(file, path);
    }
    let mut stdout = stdout()?;
    // Appending to the input would go on until the disk is full.
    ensure!(!input.is(&stdout), "standard output is the input file: use -o to replace a file");
    match stdout.is_terminal() {
        true if output.is_none() => run(&mut TextOnly(stdout), true, STDOUT_FAILED.into()),
        shown => run(&mut stdout, shown, STDOUT_FAILED.into()),
    }
}

/// Writes a secret key and its public key: both or neither, and over nothing.
pub fn write_key_pair(secret: (&Path, &[u8]), public: (&Path, &[u8])) -> Result<()> {
    let prepare = |(path, bytes): (&Path, &[u8]), private| {
        let mut output = start(path, || Output::create_new(path, private))?;
        let written = output.write_all(bytes).and_then(|()| output.sync());
        written.map(|()| output).with_context(|| cannot_write(path))
    };
    let (secret_file, public_file) = (prepare(secret, true)?, prepare(public, false)?);
    let is_new = fs::symlink_metadata(secret.0).is_err();
    undivided(|_| {
        // The secret key goes first, since it is of use alone.
        secret_file.commit().with_context(|| cannot_write(secret.0))?;
        public_file.commit().with_context(|| cannot_write(public.0)).inspect_err(|_| {
            if is_new {
                let _ = fs::remove_file(secret.0);
            }
        })
    })
}
