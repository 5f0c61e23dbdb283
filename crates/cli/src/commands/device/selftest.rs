//! `device selftest`: each operation runs on the device and here, from the same random bytes.
//!
//! Those are seeded, so that a sound device does not fail now and then to decode.

use super::chip::{self, AnyScheme, Chip};
use super::parse_scheme;
use crate::shared::streams::print;
use anyhow::{Context, Result, bail, ensure};
use codekem::rand_core::{TryCryptoRng, TryRng};
use codekem::research::{self, Options};
use codekem::{Scheme, kem};
use codekem_device::code::{self, Operation};
use codekem_device::internal::Offer;
use codekem_kat::{Drbg, FromFn};
use std::io::Read;

/// More than one block of a textbook message, and no whole number of AES's.
const MESSAGE_LEN: usize = 700;

pub fn run(chip: &mut Chip, names: &[String]) -> Result<()> {
    let mut offers = chip.identity().offers.clone();
    if !names.is_empty() {
        let find = |name: &String| {
            let scheme = Some(parse_scheme(name)?);
            let offer = offers.iter().find(|offer| AnyScheme::parse(&offer.scheme) == scheme);
            offer.cloned().with_context(|| format!("the device does not have {name}"))
        };
        offers = names.iter().map(find).collect::<Result<_>>()?;
    }
    ensure!(offers.iter().any(|it| !it.operations.is_empty()), "the device offers nothing to test");
    for offer in &offers {
        let mut test = Test { chip, offer, drbg: Drbg::new(&[0; 48]), random: vec![0; 1 << 16] };
        let outcome = match AnyScheme::parse(&offer.scheme) {
            Some(AnyScheme::Kem(scheme)) => test.kem(scheme),
            Some(AnyScheme::Research(scheme)) => test.research(scheme),
            None => bail!("this release does not know {}: name the schemes to test", offer.scheme),
        };
        outcome.context(offer.scheme.clone())?;
    }
    Ok(())
}

struct Test<'a> {
    chip: &'a mut Chip,
    offer: &'a Offer,
    drbg: Drbg,
    /// The bytes that the device is given.
    random: Vec<u8>,
}

impl Test<'_> {
    /// New bytes for the device, and a generator of the same. An error that was drawn from its key's
    /// bytes would often not decode.
    fn draw(&mut self) -> impl TryCryptoRng {
        let Ok(()) = self.drbg.try_fill_bytes(&mut self.random);
        let mut bytes = self.random.iter().cycle();
        FromFn(move |out: &mut [u8]| out.iter_mut().zip(&mut bytes).for_each(|(to, it)| *to = *it))
    }

    /// If the device offers the operation, `agrees` runs it and must say that all is well.
    fn check(
        &mut self,
        operation: Operation,
        claim: &str,
        agrees: impl FnOnce(&mut Chip, &mut dyn Read) -> Result<bool>,
    ) -> Result<()> {
        let mut forms = [operation, operation.with_seed()].into_iter();
        let Some(offered) = forms.find(|it| self.offer.operations.contains(it)) else {
            return Ok(());
        };
        let name = offered.name();
        ensure!(agrees(self.chip, &mut &self.random[..]).context(name)?, "failed: {name} {claim}");
        print(format!("ok: {} {name} {claim}\n", self.offer.scheme))
    }

    fn kem(&mut self, scheme: Scheme) -> Result<()> {
        let (public, secret) = kem::generate(scheme, &mut self.draw())?;
        let (pk, sk) = (public.as_bytes(), secret.as_bytes());
        self.check(Operation::Keygen, "makes the host's keys", |chip, random| {
            let [public, secret] = chip.keygen(AnyScheme::Kem(scheme), Some(random))?;
            Ok(*public == pk && *secret == sk)
        })?;

        let (mut ciphertext, shared) = public.encapsulate(&mut self.draw())?;
        self.check(Operation::Encap, "makes the host's ciphertext and secret", |chip, random| {
            let made = chip.encap(scheme, pk, Some(random))?;
            Ok(*made[0] == ciphertext && *made[1] == shared.as_bytes())
        })?;
        if self.chip.identity().has_generator {
            self.check(Operation::Encap, "works with the device's generator", |chip, _| {
                let made = chip.encap(scheme, pk, None)?;
                Ok(*made[1] == secret.decapsulate(&made[0])?.as_bytes())
            })?;
        }

        for claim in ["finds the host's secret", "rejects a damaged ciphertext as the host does"] {
            self.check(Operation::Decap, claim, |chip, _| {
                let expected = secret.decapsulate(&ciphertext)?;
                Ok(*chip.decap(scheme, sk, &ciphertext)? == expected.as_bytes())
            })?;
            ciphertext[0] ^= 1;
        }
        Ok(())
    }

    fn research(&mut self, scheme: research::Scheme) -> Result<()> {
        let options = || Options::new().mode(chip::mode(scheme));
        let (public, secret) = research::generate(scheme, Options::new(), &mut self.draw())?;
        let (pk, sk) = (public.to_bytes(), secret.to_bytes());
        self.check(Operation::Keygen, "makes the host's keys", |chip, random| {
            let [public, secret] = chip.keygen(AnyScheme::Research(scheme), Some(random))?;
            Ok(*public == pk && secret == sk)
        })?;

        let message = self.random[self.random.len() - MESSAGE_LEN..].to_vec();
        let mut ciphertext = public.encrypt(&message, options(), &mut self.draw())?;
        self.check(Operation::Encrypt, "makes the host's ciphertext", |chip, random| {
            Ok(*chip.encrypt(&pk, &message, Some(random))? == ciphertext)
        })?;
        self.check(Operation::Encrypt, "makes a fresh one that the host decrypts", |chip, _| {
            Ok(*secret.decrypt(&chip.encrypt(&pk, &message, None)?, options())? == message)
        })?;

        self.check(Operation::Decrypt, "reads the host's ciphertext", |chip, _| {
            Ok(*chip.decrypt(&sk, &ciphertext)? == message)
        })?;
        // This bit is in the tag, or gives the last word an error of the wrong weight.
        let last = ciphertext.len() - 9;
        ciphertext[last] ^= 1;
        self.check(Operation::Decrypt, "refuses a damaged one", |chip, _| {
            let Err(error) = chip.decrypt(&sk, &ciphertext) else { return Ok(false) };
            match error.downcast_ref() {
                Some(codekem_device::internal::Error::Refused(code::DECRYPT)) => Ok(true),
                _ => Err(error),
            }
        })
    }
}
