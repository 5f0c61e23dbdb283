//! Runs one of the programs in `java/`.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

pub struct BouncyCastle {
    child: Child,
    replies: RefCell<BufReader<ChildStdout>>,
}

impl BouncyCastle {
    pub fn start(class_and_arguments: &[&str]) -> Self {
        let class_path = std::env::var_os("BOUNCY_CASTLE_CLASS_PATH")
            .expect("this test needs Bouncy Castle: run cargo xtask test peers");
        let mut child = Command::new("java")
            .args(class_and_arguments)
            .env("CLASSPATH", class_path)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("cannot start java");
        Self { replies: BufReader::new(child.stdout.take().unwrap()).into(), child }
    }

    pub fn ask<const N: usize>(&self, operation: &str, arguments: &[&[u8]]) -> [Vec<u8>; N] {
        let arguments: Vec<_> = arguments.iter().map(hex::encode).collect();
        writeln!(self.child.stdin.as_ref().unwrap(), "{operation} {}", arguments.join(" "))
            .unwrap();
        let mut reply = String::new();
        self.replies.borrow_mut().read_line(&mut reply).unwrap();
        let values = reply.split_whitespace().map(|word| hex::decode(word).unwrap());
        values.collect::<Vec<_>>().try_into().expect("Bouncy Castle gave no answer")
    }
}

impl Drop for BouncyCastle {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.child.wait();
    }
}
