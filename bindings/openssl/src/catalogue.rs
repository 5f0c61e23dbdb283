//! The lists of algorithms that OpenSSL asks for, one for each operation.

use crate::abi::{Function, Implementation, operation};
use crate::algorithm::Algorithm;
use crate::boundary::Result;
use crate::{decoder, encoder, kem, key_management};
use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_int};
use std::ptr;

const OURS: &CStr = c"provider=codekem";

pub struct Catalogue {
    lists: BTreeMap<c_int, Vec<Implementation>>,
    /// The names and descriptions that the lists point to.
    _texts: Vec<[CString; 2]>,
}

impl Catalogue {
    pub fn new() -> Result<Self> {
        let algorithms = || (0..Algorithm::COUNT).map(Algorithm::at);
        let describe =
            |it: Algorithm| Ok([CString::new(it.names())?, CString::new(it.description())?]);
        let texts = algorithms().map(describe).collect::<Result<Vec<_>>>()?;

        let mut lists = BTreeMap::<_, Vec<_>>::new();
        for (index, algorithm) in algorithms().enumerate() {
            let mut add = |operation, properties: &'static CStr, functions: &'static [Function]| {
                let [names, description] = texts[index].each_ref().map(|text| text.as_ptr());
                let (properties, functions) = (properties.as_ptr(), functions.as_ptr());
                let entry = Implementation { names, properties, functions, description };
                lists.entry(operation).or_default().push(entry);
            };
            add(operation::KEY_MANAGEMENT, OURS, &key_management::FUNCTIONS[index]);
            add(operation::KEM, OURS, kem::FUNCTIONS);
            if let Algorithm::Bare(_) = algorithm {
                for (properties, functions) in encoder::ALL {
                    add(operation::ENCODER, properties, functions);
                }
                for (properties, functions) in &decoder::ALL[index] {
                    add(operation::DECODER, properties, functions);
                }
            }
        }
        for list in lists.values_mut() {
            let (names, properties, description) = (ptr::null(), ptr::null(), ptr::null());
            list.push(Implementation { names, properties, functions: ptr::null(), description });
        }
        Ok(Self { lists, _texts: texts })
    }

    pub fn list(&self, operation: c_int) -> *const Implementation {
        self.lists.get(&operation).map_or(ptr::null(), |list| list.as_ptr())
    }
}
