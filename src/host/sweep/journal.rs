//! Finished runs on disk.
//!
//! Each process appends to a file of its own under `parts/`, so shards need no lock, which shared
//! file systems often lack. A line is `checksum run outcome`. One that a kill or a full disk tore
//! fails its checksum and is run again; a run done twice has the same outcome both times.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Seek, SeekFrom, Write},
    num::NonZeroU64,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::{
    error::{Error, Result},
    host::output::{self, Output},
    study::{Outcome, Study},
};

/// All the parts in one, in order, once the sweep is complete.
pub(super) const GATHERED: &str = "results.log";
pub(super) const PARTS: &str = "parts";

#[derive(Clone, Copy)]
struct LineStart {
    file: u32,
    /// One more than the line's offset, so that `Option<LineStart>` is no larger.
    offset: NonZeroU64,
}

/// Where each finished run's line is.
#[derive(Default)]
pub(super) struct Journal {
    folder: PathBuf,
    pub fingerprint: u32,
    files: Vec<PathBuf>,
    lines: Vec<Option<LineStart>>,
    /// The files that hold runs of later replicates than are wanted now.
    with_more: Vec<usize>,
    open: Option<(u32, BufReader<File>)>,
}

impl Journal {
    pub fn scan(folder: &Path, fingerprint: u32, runs: usize) -> Result<Self> {
        let entries = fs::read_dir(folder.join(PARTS)).into_iter().flatten().flatten();
        let parts = entries.map(|entry| entry.path()).filter(|path| is_part(path));
        let files: Vec<PathBuf> = parts.chain([folder.join(GATHERED)]).collect();
        let (folder, lines) = (folder.to_owned(), vec![None; runs]);
        let mut journal = Self { folder, fingerprint, files, lines, ..Self::default() };
        for file in 0..journal.files.len() {
            if let Err(cause) = journal.scan_file(file)
                && cause.kind() != io::ErrorKind::NotFound
            {
                return Err(Error::reading(&journal.files[file], &cause));
            }
        }
        Ok(journal)
    }

    fn scan_file(&mut self, file: usize) -> io::Result<()> {
        let (mut reader, mut line) = (BufReader::new(File::open(&self.files[file])?), Vec::new());
        let mut offset = NonZeroU64::MIN;
        while reader.read_until(b'\n', &mut line)? > 0 {
            match parse(&line, self.fingerprint).map(|(run, _)| self.lines.get_mut(run)) {
                Some(Some(start)) => *start = Some(LineStart { file: file as u32, offset }),
                Some(None) if self.with_more.last() != Some(&file) => self.with_more.push(file),
                _ => {}
            }
            offset = offset.saturating_add(line.len() as u64);
            line.clear();
        }
        Ok(())
    }

    pub fn has(&self, run: usize) -> bool {
        self.lines[run].is_some()
    }

    pub fn outcome(&mut self, run: usize, study: &Study) -> Result<Outcome> {
        let line = self.line(run)?;
        let outcome =
            parse(&line, self.fingerprint).and_then(|(_, json)| serde_json::from_str(json).ok());
        let mut outcome =
            outcome.filter(|it: &Outcome| it.fits(study)).ok_or_else(|| self.lost(run))?;
        outcome.upgrade(study, run).map(|()| outcome)
    }

    /// Tells how many of these finished runs ended as `error`, and why the first did.
    pub fn failure(
        &mut self,
        runs: impl Iterator<Item = usize>,
        study: &Study,
    ) -> Result<Option<Error>> {
        study.failure(runs, &mut |run| Ok(self.outcome(run, study)?.error))
    }

    fn line(&mut self, run: usize) -> Result<Vec<u8>> {
        let LineStart { file, offset } = self.lines[run].ok_or_else(|| self.lost(run))?;
        let (path, mut line) = (&self.files[file as usize], Vec::new());
        let mut read = || {
            let mut reader = match self.open.take() {
                Some((open, reader)) if open == file => reader,
                _ => BufReader::with_capacity(1024, File::open(path)?),
            };
            reader.seek(SeekFrom::Start(offset.get() - 1))?;
            reader.read_until(b'\n', &mut line)?;
            self.open = Some((file, reader));
            Ok(())
        };
        read().map_err(|cause| Error::reading(path, &cause))?;
        Ok(line)
    }

    fn lost(&self, run: usize) -> Error {
        Error::new(format!("the result of run {run} went missing from {}", self.folder.display()))
            .help("give the same command again, with no other sweep at work in that folder")
    }

    /// Replaces the parts by one file, which is the same however the work was shared or broken.
    pub fn gather(mut self) -> Result<()> {
        let path = self.folder.join(GATHERED);
        let mut output = Output::create(&path)?;
        for run in 0..self.lines.len() {
            output.write_all(&self.line(run)?).map_err(|cause| Error::writing(&path, &cause))?;
        }
        self.open = None;
        output.finish()?;
        for (file, part) in self.files.iter().enumerate() {
            if *part != path && !self.with_more.contains(&file) {
                // One that cannot be removed does no harm: it is all in the gathered file.
                drop(fs::remove_file(part));
            }
        }
        drop(fs::remove_dir(self.folder.join(PARTS)));
        Ok(())
    }
}

/// This process's own file.
pub(super) struct Part {
    path: PathBuf,
    fingerprint: u32,
    file: Mutex<File>,
}

impl Part {
    pub fn create(folder: &Path, fingerprint: u32) -> Result<Self> {
        let parts = folder.join(PARTS);
        fs::create_dir_all(&parts).map_err(|cause| Error::writing(&parts, &cause))?;
        let mut number = fs::read_dir(&parts).map_or(0, Iterator::count);
        loop {
            number += 1;
            let path = parts.join(format!("{number}.log"));
            match File::create_new(&path) {
                Ok(file) => return Ok(Self { path, fingerprint, file: Mutex::new(file) }),
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(Error::writing(&path, &cause)),
            }
        }
    }

    pub fn append(&self, run: usize, outcome: &Outcome) -> Result<()> {
        let body =
            format!("{run} {}", serde_json::to_string(outcome).expect("every key is a string"));
        let line = format!("{:08x} {body}\n", checksum(&body, self.fingerprint));
        self.file().write_all(line.as_bytes()).map_err(|cause| Error::writing(&self.path, &cause))
    }

    pub fn sync(&self) -> Result<()> {
        output::sync(&self.file()).map_err(|cause| Error::writing(&self.path, &cause))
    }

    fn file(&self) -> MutexGuard<'_, File> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_part(path: &Path) -> bool {
    let number = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".log"));
    number.is_some_and(|number| number.parse::<usize>().is_ok())
}

/// The study's fingerprint is mixed in, so that another study's lines never pass.
fn checksum(body: &str, fingerprint: u32) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(body.as_bytes());
    sum.sum() ^ fingerprint
}

/// The run and its outcome as JSON, if the line is whole.
fn parse(line: &[u8], fingerprint: u32) -> Option<(usize, &str)> {
    let (stated, body) = str::from_utf8(line).ok()?.strip_suffix('\n')?.split_once(' ')?;
    let (run, json) = body.split_once(' ')?;
    let is_whole = u32::from_str_radix(stated, 16) == Ok(checksum(body, fingerprint));
    run.parse().ok().filter(|_| is_whole).map(|run| (run, json))
}
