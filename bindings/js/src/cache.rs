//! The keys that were used last, with all that is derived from them.
//!
//! JavaScript owns each key's bytes, and passes them with a name for the key at every call. So no
//! key is lost in a trap, and memory stays bounded however many keys await the garbage collector.

use crate::boundary::{Bytes, exactly};
use crate::error::Result;
use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

const MOST: usize = 16;

type Entry = (Vec<u8>, Rc<dyn Any>);

thread_local! {
    /// The latest is first.
    static KEYS: RefCell<VecDeque<Entry>> = const { RefCell::new(VecDeque::new()) };
}

export!(forget);

fn take(name: &[u8]) -> Option<Entry> {
    KEYS.with_borrow_mut(|keys| keys.remove(keys.iter().position(|entry| entry.0 == name)?))
}

/// The key of this name, which `make` gives if it is not here.
pub fn get<T: Any>(name: &[u8], make: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
    let key = match take(name) {
        Some((_, key)) => key.downcast().expect("a name stands for one key"),
        None => Rc::new(make()?),
    };
    KEYS.with_borrow_mut(|keys| {
        keys.truncate(MOST - 1);
        keys.push_front((name.into(), key.clone()));
    });
    Ok(key)
}

fn forget(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [name] = exactly(arguments);
    take(name);
    Ok(vec![])
}
