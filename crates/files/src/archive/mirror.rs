//! Encrypts or decrypts a folder into another of the same shape.

use super::walk::{Item, Link, Tree, below};
use super::workers::{self, Meter};
use super::{Entry, Progress, Report};
use crate::disk::{Origin, Output, create_folder, folder_of, open_folder, partial, sync_name};
use crate::format::armor::Signature;
use crate::format::file_key::FileKey;
use crate::session::{Opened, Session};
use crate::text::printable;
use crate::{Error, Format, Identities, Recipients, Result};
use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

const EXTENSION: &str = "age";
/// That of an age file whose plaintext is the text of a symbolic link.
const LINK_EXTENSION: &str = "age-link";
/// Linux's `PATH_MAX`.
const MAX_LINK_LEN: usize = 4096;

/// Encrypts each file in the folder `source` to one in `destination`, with `.age` after its name.
/// A symbolic link is not followed: its text is encrypted, with `.age-link` after its name. Files
/// that are already there are replaced, and none is removed.
pub fn encrypt(
    recipients: &Recipients,
    source: impl AsRef<Path>,
    destination: impl AsRef<Path>,
    format: Format,
    progress: &dyn Progress,
) -> Result<Report> {
    // Recipients that cannot be used are one error, not one for each file.
    recipients.header(&FileKey::generate()?)?;
    let encrypt_one = |item: &Item, target: &Path, meter: &Meter| {
        let read = || -> io::Result<(Origin, Box<dyn Read + Send>)> {
            if item.is_regular {
                let file = File::open(&item.real)?;
                return Ok((Origin::of(&file)?, Box::new(meter.watch(file))));
            }
            let text = fs::read_link(&item.real)?.into_os_string().into_encoded_bytes();
            Ok((Origin::whole(), Box::new(io::Cursor::new(text))))
        };
        let (origin, input) = read().map_err(Error::Read)?;
        require_file_or_nothing(target)?;
        let mut output = recipients.output(target, &origin).map_err(Error::Write)?;
        let len = recipients.write(&mut output, format, |cipher, it| cipher.encrypt(input, it))?;
        output.complete().map(|()| len).map_err(Error::Write)
    };
    let mirror = Mirror::new(source.as_ref(), destination.as_ref(), Direction::Encrypt)?;
    mirror.run(progress, encrypt_one, || None)
}

/// The reverse of [`encrypt`]. New files and folders are their owner's alone.
pub fn decrypt(
    identities: &Identities,
    source: impl AsRef<Path>,
    destination: impl AsRef<Path>,
    progress: &dyn Progress,
) -> Result<Report> {
    let session = Session::new(identities);
    let decrypt_one = |item: &Item, target: &Path, meter: &Meter| {
        let file = File::open(&item.real).map_err(Error::Read)?;
        let origin = Origin::of(&file).map_err(Error::Read)?;
        let opened = session.open(meter.watch(file), Signature::Skip)?;
        if item.path.extension().is_some_and(|extension| extension == LINK_EXTENSION) {
            return restore_link(opened, target);
        }
        require_file_or_nothing(target)?;
        let mut output = Output::for_plaintext(target, &origin).map_err(Error::Write)?;
        let len = opened.cipher.decrypt(opened.payload, &mut output)?;
        output.complete().map(|()| len).map_err(Error::Write)
    };
    let mirror = Mirror::new(source.as_ref(), destination.as_ref(), Direction::Decrypt)?;
    mirror.run(progress, decrypt_one, || session.dead_end())
}

#[derive(Clone, Copy)]
enum Direction {
    Encrypt,
    Decrypt,
}

fn encrypted_name(path: &Path, is_link: bool) -> PathBuf {
    let mut name = path.to_path_buf();
    name.as_mut_os_string()
        .extend([".", if is_link { LINK_EXTENSION } else { EXTENSION }].map(OsStr::new));
    name
}

fn plain_name(path: &Path) -> PathBuf {
    let is_ours = path.extension().is_some_and(|it| it == EXTENSION || it == LINK_EXTENSION);
    // Without its extension, `...age` would be the folder above.
    match path.file_stem().filter(|&stem| is_ours && stem != "." && stem != "..") {
        Some(stem) => path.with_file_name(stem),
        None => path.into(),
    }
}

struct Mirror<'a> {
    source: &'a Path,
    /// These two have no symbolic links.
    real_source: PathBuf,
    destination: PathBuf,
    direction: Direction,
}

impl<'a> Mirror<'a> {
    fn new(source: &'a Path, destination: &Path, direction: Direction) -> Result<Self> {
        let real_source = source.canonicalize().map_err(Error::Read)?;
        fs::read_dir(source).map_err(Error::Read)?;
        let destination = match (destination.canonicalize(), destination.file_name()) {
            (Err(error), Some(name)) if error.kind() == ErrorKind::NotFound => {
                folder_of(destination).canonicalize().map(|folder| folder.join(name))
            }
            (real, _) => real,
        };
        let destination = destination.map_err(Error::Write)?;
        if destination.starts_with(&real_source) {
            return Err(Error::other("the output must be a folder outside the input"));
        }
        Ok(Self { source, real_source, destination, direction })
    }

    fn run(
        &self,
        progress: &dyn Progress,
        convert: impl Fn(&Item, &Path, &Meter) -> Result<u64> + Sync,
        dead_end: impl Fn() -> Option<Error> + Sync,
    ) -> Result<Report> {
        let mut tree = Tree::default();
        tree.add_folder(self.source);
        match self.direction {
            Direction::Encrypt => tree.take_links_for_files(),
            Direction::Decrypt => tree.refuse_links_outside(),
        }
        let is_new = !self.destination.exists();
        let folders = self.make_folders(&mut tree)?;

        // A name goes to the first that wants it, and nothing goes into a folder that failed.
        let mut taken = folders.clone();
        let fold = |path: &PathBuf| path.to_string_lossy().to_lowercase();
        let mut folded: HashSet<_> = folders.iter().map(fold).collect();
        let mut claim = |path: &Path, target: PathBuf| {
            let cause = if !folders.contains(folder_of(&target)) {
                "its folder could not be made"
            } else if !taken.insert(target.clone()) {
                "another entry of its folder gets the same name"
            } else if !folded.insert(fold(&target)) && partial::ignores_case(folder_of(&target)) {
                "another entry gets the same name but for its case, which the output's disk ignores"
            } else {
                return true;
            };
            tree.failures.push(Entry::failure(path, Error::other(cause)));
            false
        };
        tree.files.sort_by(|a, b| a.path.cmp(&b.path));
        tree.files.retain(|item| claim(&item.path, self.file_target(item)));
        tree.links.retain(|link| claim(&link.path, self.copy_of(link).0));
        for link in &tree.links {
            let (target, text) = self.copy_of(link);
            let failure = make_link(text.as_os_str().as_encoded_bytes(), &target).err();
            tree.failures
                .extend(failure.map(|error| Entry::failure(&link.path, Error::Write(error))));
        }

        let convert_one = |item: &Item, meter: &Meter| {
            let target = self.file_target(item);
            // The entry names the source, and advice about the output must not be taken for that.
            convert(item, &target, meter).map_err(|error| match error {
                Error::Write(error) => {
                    let cause = format!("{}: {error}", printable(&target.to_string_lossy()));
                    Error::Write(io::Error::new(error.kind(), cause))
                }
                other => other,
            })
        };
        let mut report = workers::run(tree, progress, convert_one, dead_end)?;
        if is_new {
            let root = open_folder(&self.destination);
            root.and_then(|root| sync_name(&root, folder_of(&self.destination)))
                .map_err(Error::Write)?;
        }
        workers::sync_folders(&folders, &mut report, progress);
        report.into_result()
    }

    /// Gives those that exist afterwards. None is a symbolic link, so nothing is written elsewhere.
    fn make_folders(&self, tree: &mut Tree) -> Result<HashSet<PathBuf>> {
        self.make_folder(self.source, &self.destination).map_err(Error::Write)?;
        let mut made = HashSet::from([self.destination.clone()]);
        for folder in tree.folders.iter().skip(1) {
            let target = self.destination.join(below(self.source, folder));
            if made.contains(folder_of(&target)) {
                match self.make_folder(folder, &target) {
                    Ok(()) => _ = made.insert(target),
                    Err(error) => tree.failures.push(Entry::failure(folder, Error::Write(error))),
                }
            }
        }
        Ok(made)
    }

    fn make_folder(&self, model: &Path, target: &Path) -> io::Result<()> {
        if target == self.real_source {
            return Err(io::Error::other("its output would be the input folder"));
        }
        // Names are not encrypted, so who may list them counts in both directions.
        let model = matches!(self.direction, Direction::Encrypt).then_some(model);
        match create_folder(target, model) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                let is_folder = fs::symlink_metadata(target)?.is_dir();
                is_folder.then(|| partial::sweep(target)).ok_or_else(|| in_the_way("a folder"))
            }
            made => made,
        }
    }

    fn file_target(&self, item: &Item) -> PathBuf {
        let path = below(self.source, &item.path);
        self.destination.join(match self.direction {
            Direction::Encrypt => encrypted_name(path, !item.is_regular),
            Direction::Decrypt => plain_name(path),
        })
    }

    /// The place and the text of a link that someone put among encrypted files. One that leads to a
    /// file is renamed as that file is.
    fn copy_of(&self, Link { path, text, .. }: &Link) -> (PathBuf, PathBuf) {
        let rename = if path.is_file() { plain_name } else { Path::to_path_buf };
        (self.destination.join(rename(below(self.source, path))), rename(text))
    }
}

/// Nothing is written through a link, which an earlier run may have restored.
fn require_file_or_nothing(target: &Path) -> Result<()> {
    match fs::symlink_metadata(target) {
        Ok(metadata) if !metadata.is_file() => Err(Error::Write(in_the_way("a regular file"))),
        _ => Ok(()),
    }
}

fn restore_link(file: Opened, target: &Path) -> Result<u64> {
    let mut text = [0; MAX_LINK_LEN];
    let len = file.cipher.decrypt(file.payload, &mut text[..]).map_err(|error| match error {
        Error::Write(_) => Error::Limit(MAX_LINK_LEN, "bytes in a link"),
        other => other,
    })?;
    make_link(&text[..len as usize], target).map(|()| len).map_err(Error::Write)
}

/// It replaces only another link.
#[cfg(unix)]
fn make_link(text: &[u8], target: &Path) -> io::Result<()> {
    match fs::read_link(target) {
        Ok(old) if old.as_os_str().as_encoded_bytes() == text => return Ok(()),
        Ok(_) => fs::remove_file(target)?,
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(_) => return Err(in_the_way("a link")),
    }
    std::os::unix::fs::symlink(<OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(text), target)
}

/// On Windows that takes a privilege, and the knowledge of whether it will lead to a file or a folder.
#[cfg(not(unix))]
fn make_link(_: &[u8], _: &Path) -> io::Result<()> {
    Err(io::Error::new(ErrorKind::Unsupported, "links are not restored on this system"))
}

fn in_the_way(wanted: &str) -> io::Error {
    io::Error::new(ErrorKind::AlreadyExists, format!("its output exists, and is not {wanted}"))
}
