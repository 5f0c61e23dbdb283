/* bcryptprimitives.dll for a Wine that lacks it. Every Rust program imports this function, which
 * Windows has had since 8. It goes into the tests' own Wine prefix, and into no release. */

#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T len) {
    while (len > 0) {
        ULONG piece = len < MAXLONG ? (ULONG)len : MAXLONG;
        /* Callers count on success. */
        if (!RtlGenRandom(bytes, piece)) ExitProcess(1);
        bytes += piece;
        len -= piece;
    }
    return TRUE;
}
