//! Lists what a job is to work on.

use super::Entry;
use crate::disk::{Status, is_device, partial::is_partial};
use crate::{Error, Result};
use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

/// A file.
pub struct Item {
    /// As the user would spell it.
    pub path: PathBuf,
    /// Without symbolic links.
    pub real: PathBuf,
    pub len: u64,
    pub is_regular: bool,
    pub id: (u64, u64),
    /// How many hard links it has.
    pub names: u64,
}

/// A symbolic link in a folder.
pub struct Link {
    pub path: PathBuf,
    pub text: PathBuf,
    /// Whether it stays within the folder that was walked, wherever that is moved.
    pub is_inside: bool,
}

#[derive(Default)]
pub struct Tree {
    pub files: Vec<Item>,
    /// Each comes before those in it.
    pub folders: Vec<PathBuf>,
    pub links: Vec<Link>,
    pub failures: Vec<Entry>,
}

/// The files that these paths name or hold, each once. A folder without any is a failure, since it
/// may be a disk that is not mounted.
pub fn files(paths: &[impl AsRef<Path>]) -> Tree {
    let mut tree = Tree::default();
    for path in paths.iter().map(AsRef::as_ref) {
        if is_device(path) {
            tree.files.push(Item::other(path.into()));
            continue;
        }
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => {
                let before = tree.files.len() + tree.failures.len();
                tree.add_folder(path);
                tree.refuse_links_outside();
                if tree.files.len() + tree.failures.len() == before {
                    tree.failures.push(Entry::failure(path, Error::other("it holds no files")));
                }
            }
            Ok(metadata) => {
                let real = path.canonicalize().unwrap_or(path.into());
                tree.add_file(path.into(), real, &metadata);
            }
            Err(error) => tree.failures.push(Entry::failure(path, Error::Read(error))),
        }
    }
    let mut seen = HashSet::new();
    tree.files.retain(|item| seen.insert(item.real.clone()));
    tree
}

/// The files that these paths name or hold, in the order given. With an error is what could not be
/// listed, or is no file.
pub fn list(paths: &[impl AsRef<Path>]) -> Vec<(PathBuf, Result<()>)> {
    let below = |path| {
        let Tree { files, failures, .. } = files(&[path]);
        let mut all: Vec<_> = files.into_iter().map(|item| (item.path, Ok(()))).collect();
        all.extend(failures.into_iter().map(|entry| (entry.path, entry.outcome.map(drop))));
        all.sort_by(|a, b| a.0.cmp(&b.0));
        all
    };
    paths.iter().flat_map(below).collect()
}

impl Item {
    /// What is no regular file, and has no status to go by.
    fn other(path: PathBuf) -> Self {
        Self { real: path.clone(), path, len: 0, is_regular: false, id: (0, 0), names: 1 }
    }
}

impl Tree {
    pub fn add_folder(&mut self, root: &Path) {
        let real_root = root.canonicalize().unwrap_or(root.into());
        for entry in WalkDir::new(root) {
            let entry = entry.and_then(|entry| Ok((entry.metadata()?, entry)));
            let (metadata, entry) = match entry {
                Ok(found) => found,
                // Another job's unfinished file may be gone by now.
                Err(error) if error.path().is_some_and(is_partial) => continue,
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let cause = error.into_io_error().map_or(Error::other("a loop"), Error::Read);
                    self.failures.push(Entry::failure(path, cause));
                    continue;
                }
            };
            let (depth, path) = (entry.depth(), entry.into_path());
            if depth == 0 || metadata.is_dir() {
                self.folders.push(path);
            } else if metadata.is_symlink() {
                self.add_link(path, depth, &real_root);
            } else if !metadata.is_file() {
                let cause = Error::other("it is a device, a pipe or a socket");
                self.failures.push(Entry::failure(path, cause));
            } else if !is_partial(&path) {
                let real = real_root.join(below(root, &path));
                self.add_file(path, real, &metadata);
            }
        }
    }

    /// Among encrypted files, such a link may stand for some that the job would miss.
    pub fn refuse_links_outside(&mut self) {
        for Link { path, .. } in self.links.extract_if(.., |link| !link.is_inside) {
            let cause = "it is a link that is absolute or leads out of the folder, \
                         and links are not followed";
            self.failures.push(Entry::failure(path, Error::other(cause)));
        }
    }

    /// Makes a file of each link, for a job that reads their texts.
    pub fn take_links_for_files(&mut self) {
        self.files.extend(self.links.drain(..).map(|link| Item::other(link.path)));
    }

    fn add_file(&mut self, path: PathBuf, real: PathBuf, metadata: &Metadata) {
        let (len, is_regular) = (metadata.len(), metadata.is_file());
        match Status::at(&real, metadata) {
            Ok(Status { stamp, names }) => {
                self.files.push(Item { path, real, len, is_regular, id: stamp.id, names })
            }
            Err(error) => self.failures.push(Entry::failure(path, Error::Read(error))),
        }
    }

    fn add_link(&mut self, path: PathBuf, depth: usize, real_root: &Path) {
        let ends_inside = path.canonicalize().map_or(true, |end| end.starts_with(real_root));
        match fs::read_link(&path) {
            Ok(text) => {
                let is_inside = ends_inside && stays_inside(&text, depth);
                self.links.push(Link { path, text, is_inside });
            }
            Err(error) => self.failures.push(Entry::failure(path, Error::Read(error))),
        }
    }
}

/// Whether the text of a link at this depth never climbs above the root.
fn stays_inside(text: &Path, depth: usize) -> bool {
    let step = |depth: usize, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    };
    text.components().try_fold(depth - 1, step).is_some()
}

/// The rest of a path that a walk from `root` gave.
pub fn below<'a>(root: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(root).expect("a walk stays below its root")
}
