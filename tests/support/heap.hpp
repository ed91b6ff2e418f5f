#pragma once

#include <cstddef>

#include <malloc.h>

/// A sanitizer brings its own allocator, of which glibc knows nothing. Without one, this is null.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace loopgraph::test {

inline bool isSanitized() {
    return __sanitizer_get_current_allocated_bytes != nullptr;
}

/// What is allocated and not yet freed.
inline std::size_t heapBytes() {
    if (isSanitized()) return __sanitizer_get_current_allocated_bytes();
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

}  // namespace loopgraph::test
