//! A bus to a simulated coprocessor in another program, over a Unix socket. Both ends are here.
//!
//! The server greets. A request is then a letter for the method of [`Bus`], an address, a count of
//! bytes in 2 bytes, a value in 4, and any bytes to send. A reply is the clock in 8 bytes, a value
//! in 4, and any bytes received. The clock runs only during requests.

use super::Bus;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

const GREETING: &[u8; 24] = b"codekem coprocessor bus\n";

/// The most bytes in a request or a reply, so that each takes little time.
const PIECE: usize = 1024;

/// The client's end.
#[derive(Debug)]
pub struct Socket {
    stream: UnixStream,
    cycles: u64,
}

impl Socket {
    /// Connects to a simulator. From here on, silence for as long as `patience` is an error.
    pub fn connect(path: &Path, patience: Duration) -> io::Result<Self> {
        let mut stream = UnixStream::connect(path)?;
        stream.set_read_timeout(Some(patience))?;
        stream.set_write_timeout(Some(patience))?;
        // Byte by byte, since another program's greeting may be shorter.
        for &expected in GREETING {
            let mut byte = [0];
            stream.read_exact(&mut byte).map_err(explain)?;
            if byte != [expected] {
                return Err(io::Error::other("another kind of program is listening there"));
            }
        }
        Ok(Self { stream, cycles: 0 })
    }

    /// The cycles that have been simulated.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    fn call(
        &mut self,
        (method, address, value): (u8, u8, u32),
        sent: &[u8],
        received: &mut [u8],
    ) -> io::Result<u32> {
        let count = ((sent.len() + received.len()) as u16).to_le_bytes();
        let request = [&[method, address][..], &count, &value.to_le_bytes(), sent].concat();
        let (mut cycles, mut value) = ([0; 8], [0; 4]);
        self.stream.write_all(&request).map_err(explain)?;
        for part in [&mut cycles[..], &mut value, received] {
            self.stream.read_exact(part).map_err(explain)?;
        }
        self.cycles = u64::from_le_bytes(cycles).max(self.cycles);
        Ok(u32::from_le_bytes(value))
    }
}

fn explain(error: io::Error) -> io::Error {
    let why = match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::TimedOut => "the simulator does not answer",
        ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => {
            "the simulator has stopped"
        }
        _ => return error,
    };
    io::Error::new(error.kind(), why)
}

impl Bus for Socket {
    type Error = io::Error;

    fn read(&mut self, address: u8) -> io::Result<u32> {
        self.call((b'r', address, 0), &[], &mut [])
    }

    fn wait(&mut self, address: u8, old: u32) -> io::Result<u32> {
        let new = self.call((b'u', address, old), &[], &mut [])?;
        if new == old { Err(io::Error::other("the simulated core is stuck")) } else { Ok(new) }
    }

    fn write(&mut self, address: u8, value: u32) -> io::Result<()> {
        self.call((b'w', address, value), &[], &mut []).map(drop)
    }

    fn send(&mut self, bytes: &[u8], ends: bool) -> io::Result<()> {
        bytes.chunks(PIECE).enumerate().try_for_each(|(i, piece)| {
            let ends = ends && (i + 1) * PIECE >= bytes.len();
            self.call((b's', 0, ends.into()), piece, &mut []).map(drop)
        })
    }

    fn receive(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        bytes.chunks_mut(PIECE).try_for_each(|piece| self.call((b't', 0, 0), &[], piece).map(drop))
    }
}

/// Serves a client until it leaves. `cycles` reads the bus's clock.
#[doc(hidden)]
pub fn serve<B: Bus<Error = io::Error>>(
    mut client: UnixStream,
    bus: &mut B,
    cycles: fn(&B) -> u64,
) -> io::Result<()> {
    client.write_all(GREETING)?;
    loop {
        let mut request = [0; 8];
        match client.read_exact(&mut request) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(()),
            result => result?,
        }
        let [method, address, low, high, value @ ..] = request;
        let value = u32::from_le_bytes(value);
        let mut bytes = vec![0; u16::from_le_bytes([low, high]).into()];
        let value = match method {
            b'r' => bus.read(address)?,
            b'u' => bus.wait(address, value)?,
            b'w' => bus.write(address, value).map(|()| 0)?,
            b's' => {
                client.read_exact(&mut bytes)?;
                bus.send(&std::mem::take(&mut bytes), value != 0).map(|()| 0)?
            }
            b't' => bus.receive(&mut bytes).map(|()| 0)?,
            _ => return Err(io::Error::other("the client made an unknown request")),
        };
        client
            .write_all(&[&cycles(bus).to_le_bytes()[..], &value.to_le_bytes(), &bytes].concat())?;
    }
}
