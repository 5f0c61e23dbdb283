//! The capability `TLS-GROUP` of `provider-base(7)`, by which libssl learns of our groups.

use crate::Provider;
use crate::abi::Callback;
use crate::params::Param;
use codekem_tls::Group;
use std::ffi::{CStr, CString, c_char, c_int, c_void};

const TLS_1_3: c_int = 0x0304;
const NO_LIMIT: c_int = 0;
const NEVER: c_int = -1;

pub unsafe extern "C" fn get_capabilities(
    provider: &Provider,
    capability: *const c_char,
    take: Callback,
    argument: *mut c_void,
) -> c_int {
    provider.host.answer(|| {
        // To have none of another capability is no failure.
        if !unsafe { CStr::from_ptr(capability) }.to_bytes().eq_ignore_ascii_case(b"TLS-GROUP") {
            return Ok(true);
        }
        for group in Group::ALL {
            let name = CString::new(group.name())?;
            let (id, bits) = (group.code_point().into(), group.security_bits().into());
            let params = [
                Param::text(c"tls-group-name", &name),
                Param::text(c"tls-group-name-internal", &name),
                Param::text(c"tls-group-alg", &name),
                Param::unsigned(c"tls-group-id", &id),
                Param::unsigned(c"tls-group-sec-bits", &bits),
                Param::unsigned(c"tls-group-is-kem", &1),
                Param::integer(c"tls-min-tls", &TLS_1_3),
                Param::integer(c"tls-max-tls", &NO_LIMIT),
                Param::integer(c"tls-min-dtls", &NEVER),
                Param::integer(c"tls-max-dtls", &NEVER),
                Param::END,
            ];
            if unsafe { take(params.as_ptr(), argument) } == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    })
}
