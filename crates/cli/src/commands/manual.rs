//! `completions` and `man`.

use crate::shared::streams::{self, cannot_write, print};
use anyhow::{Context, Result};
use clap::Command;
use codekem_files::internal::sync_folder;
use std::path::Path;

pub fn completions(mut command: Command, shell: clap_complete::Shell) -> Result<()> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "codekem", &mut script);
    print(script)
}

pub fn pages(command: Command, directory: &Path) -> Result<()> {
    let absolute = std::path::absolute(directory).with_context(|| cannot_write(directory))?;
    let new_folders: Vec<_> = absolute.ancestors().take_while(|it| !it.exists()).collect();
    std::fs::create_dir_all(directory)
        .and_then(|()| new_folders.iter().filter_map(|it| it.parent()).try_for_each(sync_folder))
        .with_context(|| cannot_write(directory))?;

    let mut command = command.disable_help_subcommand(true);
    command.build();
    write_pages(&command, directory)
}

fn write_pages(command: &Command, directory: &Path) -> Result<()> {
    let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
    page.render(&mut text)?;
    streams::replace(&directory.join(page.get_filename()), &text)?;
    command.get_subcommands().try_for_each(|command| write_pages(command, directory))
}
