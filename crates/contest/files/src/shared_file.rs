//! Lets many threads read one open file, each at its own position, as when they read different
//! entries of one archive.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

/// A handle to an open file. Each clone has its own read position, whereas handles from
/// [`File::try_clone`] share a position.
#[derive(Clone, Debug)]
pub struct SharedFile {
    file: Arc<Mutex<File>>,
    position: u64,
}

impl SharedFile {
    pub fn new(file: File) -> SharedFile {
        SharedFile { file: Arc::new(Mutex::new(file)), position: 0 }
    }

    /// Runs `operation` with the file locked and moved to this clone's position.
    fn at_position<T>(
        &mut self,
        operation: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut file = self.file.lock().expect("no reader panics");
        file.seek(SeekFrom::Start(self.position))?;
        let result = operation(&mut file)?;
        self.position = file.stream_position()?;
        Ok(result)
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.at_position(|file| file.read(buffer))
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.at_position(|file| file.seek(to))
    }
}
