#pragma once

#include "core/io/contents.h"

#include <functional>

namespace cutpoint {

bool isZip(std::string_view bytes);

/// Unpacks gzip, and passes anything else through.
Contents gunzipped(Contents contents, const Reading& reading);

/// A zip file in memory, which must outlive it.
class Zip {
public:
    struct Entry {
        QString path;
        std::size_t size = 0;
    };

    Zip(std::string_view bytes, const Reading& reading);

    const std::vector<Entry>& entries() const { return entries_; }
    /// Without regard to letter case, unless that tells two apart. Null if there is none.
    const Entry* find(const QString& path) const;

    /// Hands the entry over piece by piece, as it is unpacked.
    void stream(const Entry& entry, const std::function<void(std::string_view)>& take) const;
    Bytes read(const Entry& entry) const;

private:
    std::string_view bytes_;
    const Reading& reading_;
    std::vector<Entry> entries_; ///< all of them, in the order of the file
};

} // namespace cutpoint
