// Read before a file, this makes errors of what GCC has and MSVC lacks. The system's own headers
// use such things, so they come first.
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <inttypes.h>
#include <io.h>
#include <limits.h>
#include <math.h>
#include <share.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#undef __GNUC__
#undef strcasecmp
#undef strncasecmp
#pragma GCC poison __attribute__ __extension__ __typeof__ __asm__ __int128 __restrict__ __thread
#pragma GCC poison _Atomic _Complex max_align_t aligned_alloc ssize_t strcasecmp strncasecmp
