//! A console without a window, at which a test types and whose screen it reads.

use crate::{Sandbox, wait_for};
use std::fs::File;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use windows_sys::Win32::System::Console::*;
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

/// A process has one console at a time.
static TURN: Mutex<()> = Mutex::new(());

pub struct Console {
    keys: File,
    screen: File,
    _turn: MutexGuard<'static, ()>,
}

extern "system" fn survive(_event: u32) -> i32 {
    1
}

impl Console {
    /// Joins the console of a command that has just got one, and outlasts that command.
    pub fn new(sandbox: &Sandbox) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut holder =
            sandbox.command("inspect -").creation_flags(CREATE_NO_WINDOW).spawn().unwrap();
        // SAFETY: no call touches our memory, and the handler may run at any time.
        unsafe {
            // Leaving and joining a console changes the streams on which the results are reported.
            let _unused = (std::io::stdout().lock(), std::io::stderr().lock());
            let streams = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|it| (it, GetStdHandle(it)));
            streams.iter().for_each(|&(stream, _)| _ = SetStdHandle(stream, std::ptr::null_mut()));
            FreeConsole();
            wait_for("a console", || (AttachConsole(holder.id()) != 0).then_some(()));
            streams.into_iter().for_each(|(stream, handle)| _ = SetStdHandle(stream, handle));
            // Our parent may ignore Ctrl-C, and the command would inherit that.
            SetConsoleCtrlHandler(None, 0);
            SetConsoleCtrlHandler(Some(survive), 1);
        }
        let open = |name| File::options().read(true).write(true).open(name).unwrap();
        let console = Self { keys: open("CONIN$"), screen: open("CONOUT$"), _turn: turn };
        holder.kill().and_then(|()| holder.wait()).unwrap();
        console
    }

    /// The command at this console. Its standard streams are still pipes.
    pub fn command(&self, sandbox: &Sandbox, arguments: &str) -> Command {
        let mut command = sandbox.command(arguments);
        command.creation_flags(0);
        command
    }

    /// Starts the command with the console as its standard input and output.
    pub fn start(&self, sandbox: &Sandbox, arguments: &str) -> Child {
        let (keys, screen) = (self.keys.try_clone().unwrap(), self.screen.try_clone().unwrap());
        self.command(sandbox, arguments).stdin(keys).stdout(screen).spawn().unwrap()
    }

    pub fn press(&self, text: &str) {
        for unit in text.encode_utf16() {
            let key = KEY_EVENT_RECORD {
                bKeyDown: 1,
                wRepeatCount: 1,
                // Enter's code is its character.
                wVirtualKeyCode: if unit == b'\r'.into() { unit } else { 0 },
                uChar: KEY_EVENT_RECORD_0 { UnicodeChar: unit },
                ..Default::default()
            };
            let event = INPUT_RECORD {
                EventType: KEY_EVENT as u16,
                Event: INPUT_RECORD_0 { KeyEvent: key },
            };
            // SAFETY: the handle is open, and there is one event.
            let status =
                unsafe { WriteConsoleInputW(self.keys.as_raw_handle(), &event, 1, &mut 0) };
            assert_ne!(status, 0);
        }
    }

    pub fn interrupt(&self) {
        // SAFETY: it touches no memory of ours.
        assert_ne!(unsafe { GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0) }, 0);
    }

    pub fn mode(&self) -> u32 {
        let mut mode = 0;
        // SAFETY: the handle is open.
        assert_ne!(unsafe { GetConsoleMode(self.keys.as_raw_handle(), &mut mode) }, 0);
        mode
    }

    pub fn text(&self) -> String {
        let (mut cells, mut count) = (vec![0; 16_000], 0);
        let (screen, room, start) =
            (self.screen.as_raw_handle(), cells.len() as u32, COORD::default());
        // SAFETY: the handle is open, and the buffer has that much room.
        let status = unsafe {
            ReadConsoleOutputCharacterW(screen, cells.as_mut_ptr(), room, start, &mut count)
        };
        assert_ne!(status, 0);
        String::from_utf16_lossy(&cells[..count as usize])
    }

    /// Waits until the screen shows this text so many times.
    pub fn expect(&self, text: &str, times: usize) {
        wait_for(text, || (self.text().matches(text).count() == times).then_some(()));
    }
}
