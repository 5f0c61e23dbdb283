/* Stands in for <CommonCrypto/CommonRandom.h>, which AWS-LC includes and Zig lacks. */

#include <stddef.h>
#include <stdint.h>

enum { kCCSuccess = 0 };

int32_t CCRandomGenerateBytes(void *bytes, size_t len);
