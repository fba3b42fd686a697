#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace cutpoint {

void* allocateBytes(std::size_t bytes);
void releaseBytes(void* memory) noexcept;

/// Leaves new elements uninitialised, so that the threads that fill a large array are the first to touch it.
template <class T>
struct BufferAllocator {
    using value_type = T;

    BufferAllocator() = default;
    template <class U>
    explicit BufferAllocator(const BufferAllocator<U>&) {}

    T* allocate(std::size_t count) { return static_cast<T*>(allocateBytes(count * sizeof(T))); }
    void deallocate(T* memory, std::size_t) noexcept { releaseBytes(memory); }
    template <class U>
    void construct(U* place) {
        ::new (static_cast<void*>(place)) U;
    }
    bool operator==(const BufferAllocator&) const = default;
};

/// A large array of plain values, aligned to a cache line. `Buffer<T>(n)` and `resize(n)` do not clear it.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

/// Indices into a table.
using Row = std::uint32_t;
using Rows = std::vector<Row>;
using RowSpan = std::span<const Row>;
/// The positions of rows that are not independent, such as the visits of each patient. Empty if every row stands alone.
using Clusters = std::vector<Rows>;

/// 1 for the positive class, 0 for the negative.
using BinaryLabels = std::vector<std::uint8_t>;
using BinaryLabelSpan = std::span<const std::uint8_t>;

using Scores = Buffer<double>;

} // namespace cutpoint
