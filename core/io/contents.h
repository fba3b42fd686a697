#pragma once

#include "core/io/bytes.h"

#include <memory>

namespace cutpoint {

/// The bytes of a file. Of a large one only the start is in memory at first, since a table can be read piece by piece.
/// A file is copied rather than mapped: a mapping would crash the program if another one cut the file short.
class Contents {
public:
    static constexpr std::size_t headBytes = 4 << 20;

    explicit Contents(Bytes bytes = {});
    /// `embedded`, or else the file at `path`.
    Contents(const QString& path, const QByteArray& embedded, const Reading& reading);

    std::size_t size() const { return size_; }
    /// What is in memory.
    std::string_view head() const { return held_.view().substr(first_, size_); }
    /// Brings all into memory, which ends the views given so far.
    std::string_view whole();
    /// Up to `count` bytes. They are read into `room` unless they are in memory. Any thread may ask.
    std::string_view piece(std::size_t begin, std::size_t count, Bytes& room) const;

    /// Leaves out bytes of the head, and of the end.
    void trim(std::size_t atStart, std::size_t atEnd);
    /// Refuses a file that has been written to since it was opened, as its pieces may not belong together.
    void requireUnchanged() const;

private:
    class File;

    Bytes held_;
    std::shared_ptr<const File> file_; ///< null once all is held
    std::size_t first_ = 0;
    std::size_t size_ = 0;
};

} // namespace cutpoint
