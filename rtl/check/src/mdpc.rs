//! The QC-MDPC engine's commands, and what the host library says that they must give.

use crate::{Bench, Log};
use codekem_arch::Backend;
use codekem_math::{bits, constant_weight};
use codekem_mdpc::research::decoding::{Decoder, Rule, Tuning};
use codekem_mdpc::research::{Params, SecretKey, generate, mceliece};
use rand::{Rng, rngs::StdRng};

/// A `command_e` of `ckem_mdpc_pkg`.
#[expect(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Unknown = 0,
    LoadPublic = 1,
    LoadSecret = 2,
    Encrypt = 3,
    Decrypt = 4,
    Wipe = 6,
}

/// A `status_e`.
#[expect(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok,
    NoKey,
    MalformedKey,
    MalformedInput,
    Randomness,
    UnknownCommand,
    Aborted,
    Undecodable,
}

/// A command, with all that it must take and give.
#[expect(missing_docs)]
#[derive(Clone, Debug)]
pub struct Call {
    pub command: Command,
    pub input: Vec<u8>,
    pub random: Vec<u8>,
    pub output: Vec<u8>,
    pub status: Status,
}

impl Call {
    /// One that succeeds with no output.
    pub fn new(command: Command, input: &[u8]) -> Self {
        Self { command, input: input.into(), random: vec![], output: vec![], status: Status::Ok }
    }

    /// The same input, which must fail.
    pub fn failing(&self, status: Status) -> Self {
        Self { status, ..Self::new(self.command, &self.input) }
    }

    /// Runs it on `ckem_mdpc_engine_bench`, and checks the results.
    #[track_caller]
    pub fn check(&self, bench: &mut Bench) -> Log {
        let exchange = bench.exchange().send(0, [self.command as u8]);
        let exchange = exchange.send(1, self.input.clone()).send(2, self.random.clone());
        let log = exchange.receive(0, self.output.len()).receive(1, 1).within(1 << 20);
        assert_eq!(log.received[1][0] & 7, self.status as u128, "the status of {:?}", self.command);
        let mut beats = Vec::from_iter(self.output.iter().map(|&byte| u128::from(byte)));
        beats.last_mut().into_iter().for_each(|last| *last |= 1 << 8);
        let received = log.received[0].iter().map(|beat| beat & 0x1ff);
        assert!(received.eq(beats), "the output of {:?}", self.command);
        log
    }
}

/// A key pair and the decoder CT.
pub struct Model {
    /// The code.
    pub params: Params,
    secret: SecretKey,
    decoder: Decoder,
}

impl Model {
    /// One with a new key pair.
    pub fn new(params: Params, tuning: &Tuning, rng: &mut StdRng) -> Self {
        let backend = Backend::current();
        let secret = generate(backend, params, &mut |bytes| {
            rng.fill_bytes(bytes);
            Ok(())
        });
        let decoder = Decoder::new(backend, params, Rule::ConstantTime, tuning).unwrap();
        Self { params, secret: secret.unwrap(), decoder }
    }

    /// Loads the public key.
    pub fn load_public(&self) -> Call {
        Call::new(Command::LoadPublic, &self.secret.public_key().to_bytes())
    }

    /// Loads the secret key.
    pub fn load_secret(&self) -> Call {
        Call::new(Command::LoadSecret, &self.secret.to_bytes())
    }

    /// A random message.
    pub fn message(&self, rng: &mut StdRng) -> Vec<u8> {
        let mut bytes = vec![0; self.params.r().div_ceil(8)];
        rng.fill_bytes(&mut bytes);
        bits::slice(&bytes, 0, self.params.r())
    }

    /// The word for a message and any error.
    pub fn word(&self, message: &[u8], error: &[u32]) -> Vec<u8> {
        mceliece::encrypt(self.secret.public_key(), message, error)
    }

    /// Encrypts a message with the error that these bytes give. It takes only those that it uses.
    pub fn encrypt_with(&self, message: &[u8], random: &[u8]) -> Call {
        let mut rest = random;
        let error = constant_weight::sample(self.params.n(), self.params.t(), &mut |bytes| {
            bytes.copy_from_slice(rest.split_off(..bytes.len()).unwrap());
            Ok(())
        });
        let (output, used) = (self.word(message, &error.unwrap()), random.len() - rest.len());
        Call { output, random: random[..used].into(), ..Call::new(Command::Encrypt, message) }
    }

    /// Encrypts a random message with a random error.
    pub fn encrypt(&self, rng: &mut StdRng) -> Call {
        let mut random = vec![0; 16 * self.params.t() + 100];
        rng.fill_bytes(&mut random);
        self.encrypt_with(&self.message(rng), &random)
    }

    /// Decrypts a word, or fails to.
    pub fn decrypt(&mut self, word: &[u8]) -> Call {
        let call = Call::new(Command::Decrypt, word);
        match mceliece::decrypt(&self.secret, &mut self.decoder, word) {
            Some((output, _)) => Call { output, ..call },
            None => call.failing(Status::Undecodable),
        }
    }

    /// The passes that find an error, if there are enough.
    pub fn passes(&mut self, error: &[u32]) -> Option<u32> {
        let key = self.secret.to_bytes();
        let h = Vec::from_iter(key.chunks(2).map(constant_weight::read_position));
        self.decoder.trial(&h, error)
    }
}
