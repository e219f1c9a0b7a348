// Has the compiler check a function's format, where it can.
#pragma once

#ifdef __GNUC__
#define NAV_PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define NAV_PRINTF_LIKE(index)
#endif
