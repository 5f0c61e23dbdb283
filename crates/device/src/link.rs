//! One request and its reply, over a line that may lose, damage or invent bytes.

use crate::code;
use crate::error::Error;
use crate::frame::{Decoder, Frame, OVERHEAD};
use serial2::SerialPort;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};
use zeroize::Zeroizing;

/// Bytes that may be secret.
pub type Bytes = Zeroizing<Vec<u8>>;

/// How long after the time on the wire a request is first sent again. Each pause doubles.
const PAUSE: Duration = Duration::from_millis(250);
/// Longer than anyone waits, and short enough for every system's timers.
const FOREVER: Duration = Duration::from_secs(1 << 20);

/// What has come in place of a reply, from the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Heard {
    Nothing,
    Noise,
    Stale,
    Echo,
    Complaint,
}

pub struct Link {
    port: SerialPort,
    baud: u32,
    timeout: Duration,
    number: u16,
    decoder: Decoder<Bytes>,
}

pub fn system_random(bytes: &mut [u8]) -> Result<(), Error> {
    getrandom::fill(bytes).map_err(|error| Error::Random(io::Error::other(error.to_string())))
}

impl Link {
    pub fn open(path: &Path, baud: u32, timeout: Duration) -> Result<Self, Error> {
        let port = SerialPort::open(path, serial2::KeepSettings).map_err(Error::Open)?;
        #[cfg(unix)]
        lock(&port)?;
        let mut link = Self {
            port,
            baud,
            timeout: timeout.min(FOREVER),
            number: 0,
            decoder: Decoder::new(vec![0; usize::from(u16::MAX) + OVERHEAD].into()),
        };
        link.configure().map_err(Error::Open)?;
        // Replies to an earlier program may still be on their way.
        let mut number = [0; 2];
        system_random(&mut number)?;
        link.number = u16::from_le_bytes(number);
        Ok(link)
    }

    fn configure(&mut self) -> io::Result<()> {
        let mut settings = self.port.get_configuration()?;
        settings.set_raw();
        settings.set_baud_rate(self.baud)?;
        self.port.set_configuration(&settings)?;
        self.port.discard_input_buffer()
    }

    /// Sends a request until its reply comes or the time is up, and gives the reply's code and
    /// payload. The device does not act on a repeat, so sending again is always safe.
    pub fn exchange(&mut self, code: u8, payload: &[u8]) -> Result<(u8, Bytes), Error> {
        self.number = self.number.wrapping_add(1);
        let mut wire = Bytes::new(Vec::with_capacity(2 * (payload.len() + OVERHEAD + 1)));
        wire.extend(Frame { code, number: self.number, payload }.encode());

        let on_wire = Duration::from_secs(10 * wire.len() as u64) / self.baud.max(1);
        let (deadline, mut pause) = (Instant::now() + self.timeout, on_wire + PAUSE);
        let mut heard = Heard::Nothing;
        while Instant::now() < deadline {
            self.send(&wire, deadline).map_err(Error::Port)?;
            let until = deadline.min(Instant::now() + pause);
            if let Some(reply) = self.receive(until, &mut heard).map_err(Error::Port)? {
                return Ok(reply);
            }
            pause *= 2;
        }
        let heard = match heard {
            Heard::Nothing => "the device is silent",
            Heard::Noise => "only noise came; is the baud rate right?",
            Heard::Stale => "only replies to other requests came",
            Heard::Echo => "the port only echoes what is sent",
            Heard::Complaint => "the device receives damaged frames",
        };
        Err(Error::Timeout { after: self.timeout, heard })
    }

    fn send(&mut self, mut wire: &[u8], until: Instant) -> io::Result<()> {
        while let Some(left) = left(until).filter(|_| !wire.is_empty()) {
            self.port.set_write_timeout(left)?;
            wire = &wire[moved(self.port.write(wire))?..];
        }
        Ok(())
    }

    fn receive(&mut self, until: Instant, heard: &mut Heard) -> io::Result<Option<(u8, Bytes)>> {
        let mut bytes = Zeroizing::new([0; 512]);
        while let Some(left) = left(until) {
            self.port.set_read_timeout(left)?;
            let count = moved(self.port.read(&mut *bytes))?;
            for &byte in &bytes[..count] {
                let this = match self.decoder.push(byte) {
                    None | Some(Err(_)) => Heard::Noise,
                    Some(Ok(Frame { code: ..code::DONE, .. })) => Heard::Echo,
                    Some(Ok(Frame { code: code::DAMAGED | code::OVERSIZED, .. })) => {
                        Heard::Complaint
                    }
                    Some(Ok(frame)) if frame.number != self.number => Heard::Stale,
                    // Nothing that follows the reply can answer a later request.
                    Some(Ok(frame)) => {
                        return Ok(Some((frame.code, frame.payload.to_vec().into())));
                    }
                };
                *heard = this.max(*heard);
            }
        }
        Ok(None)
    }
}

/// The time until then, if any is left. Ports count in whole milliseconds.
fn left(until: Instant) -> Option<Duration> {
    until.checked_duration_since(Instant::now()).map(|left| left + Duration::from_millis(1))
}

/// The bytes that a read or a write moved, which are none if it may be tried again.
fn moved(result: io::Result<usize>) -> io::Result<usize> {
    use ErrorKind::{Interrupted, TimedOut, WouldBlock};
    match result {
        Ok(0) => Err(io::Error::other("the port was closed")),
        Err(error) if matches!(error.kind(), Interrupted | TimedOut | WouldBlock) => Ok(0),
        other => other,
    }
}

/// Keeps other programs that ask off the port, as Windows does unasked.
#[cfg(unix)]
fn lock(port: &SerialPort) -> Result<(), Error> {
    use std::fs::{File, TryLockError};
    use std::os::fd::AsFd;
    let file = File::from(port.as_fd().try_clone_to_owned().map_err(Error::Open)?);
    // A driver that cannot lock still works.
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::Busy),
        _ => Ok(()),
    }
}
