//! `OSSL_PARAM`, the lists of named values that cross the boundary in both directions.

use crate::boundary::{Result, input};
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr;

const INTEGER: c_uint = 1;
const UNSIGNED: c_uint = 2;
const TEXT: c_uint = 4;
const BYTES: c_uint = 5;
const TEXT_POINTER: c_uint = 6;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Param {
    name: *const c_char,
    kind: c_uint,
    data: *mut c_void,
    capacity: usize,
    returned_len: usize,
}

/// Lists of our own. They borrow their values, which must outlive the call that gets the list.
impl Param {
    pub const END: Self =
        Self { name: ptr::null(), kind: 0, data: ptr::null_mut(), capacity: 0, returned_len: 0 };

    const fn new(name: &'static CStr, kind: c_uint, data: *const c_void, capacity: usize) -> Self {
        const UNMODIFIED: usize = usize::MAX;
        Self {
            name: name.as_ptr(),
            kind,
            data: data.cast_mut(),
            capacity,
            returned_len: UNMODIFIED,
        }
    }

    pub const fn integer(name: &'static CStr, value: &c_int) -> Self {
        Self::new(name, INTEGER, ptr::from_ref(value).cast(), size_of::<c_int>())
    }

    pub const fn unsigned(name: &'static CStr, value: &c_uint) -> Self {
        Self::new(name, UNSIGNED, ptr::from_ref(value).cast(), size_of::<c_uint>())
    }

    pub const fn text(name: &'static CStr, value: &CStr) -> Self {
        Self::new(name, TEXT, value.as_ptr().cast(), value.count_bytes())
    }

    pub const fn bytes(name: &'static CStr, value: &[u8]) -> Self {
        Self::new(name, BYTES, value.as_ptr().cast(), value.len())
    }

    /// An object of ours, whose address OpenSSL hands on to another of our functions.
    pub const fn reference<T>(name: &'static CStr, value: &T) -> Self {
        Self::new(name, BYTES, ptr::from_ref(value).cast(), size_of::<T>())
    }

    // These only say that a name is known, and of what type it is.

    pub const fn any_integer(name: &'static CStr) -> Self {
        Self::new(name, INTEGER, ptr::null(), size_of::<c_int>())
    }

    pub const fn any_text(name: &'static CStr) -> Self {
        Self::new(name, TEXT, ptr::null(), 0)
    }

    pub const fn any_text_pointer(name: &'static CStr) -> Self {
        Self::new(name, TEXT_POINTER, ptr::null(), 0)
    }

    pub const fn any_bytes(name: &'static CStr) -> Self {
        Self::new(name, BYTES, ptr::null(), 0)
    }
}

/// The place of a name in one of OpenSSL's lists, which may be null.
unsafe fn position(list: *const Param, name: &CStr) -> Option<usize> {
    let names = (0..).map_while(|i| unsafe {
        let name = (!list.is_null()).then(|| (*list.add(i)).name)?;
        (!name.is_null()).then(|| CStr::from_ptr(name))
    });
    names.into_iter().position(|it| it == name)
}

/// A value that OpenSSL gives.
pub unsafe fn given<'a>(list: *const Param, name: &CStr) -> Option<&'a Param> {
    unsafe { Some(&*list.add(position(list, name)?)) }
}

/// A value that OpenSSL asks for.
pub unsafe fn asked<'a>(list: *mut Param, name: &CStr) -> Option<&'a mut Param> {
    unsafe { Some(&mut *list.add(position(list, name)?)) }
}

/// An entry of one of OpenSSL's lists.
impl Param {
    fn require(&self, is_met: bool, problem: &str) -> Result {
        let name = unsafe { CStr::from_ptr(self.name) };
        if is_met { Ok(()) } else { Err(format!("the parameter {name:?} {problem}").into()) }
    }

    pub unsafe fn get_bytes(&self) -> Result<&[u8]> {
        self.require(self.kind == BYTES, "should be an octet string")?;
        unsafe { input(self.data.cast(), self.capacity) }
    }

    /// A null text is an empty one.
    pub unsafe fn get_text(&self) -> Result<&[u8]> {
        let start = match self.kind {
            TEXT_POINTER if !self.data.is_null() => unsafe { *self.data.cast::<*const u8>() },
            kind => self.require(kind == TEXT, "should be a text").map(|()| self.data.cast())?,
        };
        let text = unsafe { input(start, if start.is_null() { 0 } else { self.capacity }) }?;
        Ok(text.split(|&byte| byte == 0).next().unwrap_or_default())
    }

    /// With no buffer, OpenSSL asks only for the length.
    unsafe fn fill(&mut self, bytes: &[u8]) -> Result {
        self.returned_len = bytes.len();
        if !self.data.is_null() {
            self.require(self.capacity >= bytes.len(), "has too little room")?;
            unsafe { ptr::copy(bytes.as_ptr(), self.data.cast(), bytes.len()) };
        }
        Ok(())
    }

    pub unsafe fn set_bytes(&mut self, bytes: &[u8]) -> Result {
        self.require(self.kind == BYTES, "should be an octet string")?;
        unsafe { self.fill(bytes) }
    }

    pub unsafe fn set_number(&mut self, value: usize) -> Result {
        self.require(matches!(self.kind, INTEGER | UNSIGNED), "should be an integer")?;
        let value = i32::try_from(value)?;
        match self.capacity {
            8 => unsafe { self.fill(&i64::from(value).to_ne_bytes()) },
            len => {
                self.require(len == 4 || self.data.is_null(), "should have 4 or 8 bytes")?;
                unsafe { self.fill(&value.to_ne_bytes()) }
            }
        }
    }

    pub unsafe fn set_text_pointer(&mut self, text: &'static CStr) -> Result {
        self.require(self.kind == TEXT_POINTER, "should point to a text")?;
        self.returned_len = text.count_bytes();
        if !self.data.is_null() {
            unsafe { self.data.cast::<*const c_char>().write_unaligned(text.as_ptr()) };
        }
        Ok(())
    }
}
