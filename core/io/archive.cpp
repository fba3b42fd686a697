#include "core/io/archive.h"

#include "core/io/utf8_locale.h"

#include <QScopeGuard>
#include <QStringDecoder>
#include <QtEndian>

#include <archive.h>
#include <archive_entry.h>
#define ZLIB_CONST
#include <zlib.h>

namespace cutpoint {
namespace {

constexpr std::size_t unpackStep = 1 << 20;

bool isGzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

/// A gzip file ends with its unpacked size, which is believed only as far as it is likely.
std::size_t likelyUnpackedSize(std::string_view packed) {
    const std::size_t stated = packed.size() < 4 ? 0 : qFromLittleEndian<quint32>(packed.data() + packed.size() - 4);
    return std::min(stated, packed.size() * 20);
}

/// Macs write UTF-8 without saying so, and with accents apart from their letters. The format's own default is IBM437.
QString entryName(QByteArrayView written) {
    const QString name = written.isValidUtf8() ? QString::fromUtf8(written) : QStringDecoder("IBM437")(written);
    return name.normalized(QString::NormalizationForm_C);
}

class ZipCursor {
public:
    ZipCursor(std::string_view bytes, const Reading& reading) : reading_(reading) {
        archive_read_support_format_zip_seekable(handle_.get());
        check(archive_read_open_memory(handle_.get(), bytes.data(), bytes.size()));
    }

    /// Null at the end.
    archive_entry* next() {
        reading_.job.checkpoint();
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(handle_.get(), &entry);
        // A warning is about a name that is not the UTF-8 it claims to be.
        if (status != ARCHIVE_WARN)
            check(status);
        return status == ARCHIVE_EOF ? nullptr : entry;
    }

    std::string_view read(Buffer<char>& room) {
        const la_ssize_t size = archive_read_data(handle_.get(), room.data(), room.size());
        check(size);
        return {room.data(), static_cast<std::size_t>(size)};
    }

private:
    void check(la_ssize_t status) const {
        if (status < 0)
            reading_.refuseDamaged(QString::fromUtf8(archive_error_string(handle_.get())).trimmed());
    }

    const Reading& reading_;
    std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
};

} // namespace

bool isZip(std::string_view bytes) {
    return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6");
}

Contents gunzipped(Contents contents, const Reading& reading) {
    if (!isGzip(contents.head()))
        return contents;
    const std::string_view packed = contents.whole();
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size())};
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK)
        throw std::bad_alloc();
    const auto release = qScopeGuard([&] { inflateEnd(&stream); });

    Bytes unpacked;
    unpacked.reserve(likelyUnpackedSize(packed) + unpackStep);
    while (true) {
        const std::size_t before = unpacked.size();
        unpacked.resize(before + unpackStep);
        stream.next_out = reinterpret_cast<Bytef*>(unpacked.data() + before);
        stream.avail_out = unpackStep;
        const int status = inflate(&stream, Z_NO_FLUSH);
        unpacked.resize(unpacked.size() - stream.avail_out);

        const std::size_t used = packed.size() - stream.avail_in;
        reading.checkUnpacked(unpacked.size(), used);
        reading.job.report(static_cast<double>(used) / static_cast<double>(packed.size()));
        if (status == Z_STREAM_END && packed.find_first_not_of('\0', used) == std::string_view::npos)
            return Contents(std::move(unpacked));
        if (status == Z_STREAM_END)
            inflateReset(&stream); // several files joined into one
        else if (status != Z_OK)
            reading.refuseDamaged(stream.msg ? stream.msg : Text::tr("it ends too soon"));
    }
}

Zip::Zip(std::string_view bytes, const Reading& reading) : bytes_(bytes), reading_(reading) {
    const Utf8Locale locale; // libarchive spells names in the thread's locale, and drops those that it cannot spell
    ZipCursor cursor(bytes, reading);
    while (archive_entry* entry = cursor.next()) {
        if (archive_entry_is_encrypted(entry))
            reading.refuse(Text::tr("the file is locked with a password. Unpack it first."));
        const char* path = archive_entry_pathname(entry);
        entries_.push_back({path ? entryName(path) : Text::tr("file %1").arg(entries_.size() + 1),
                            static_cast<std::size_t>(archive_entry_size(entry))});
    }
}

const Zip::Entry* Zip::find(const QString& path) const {
    const QString wanted = path.normalized(QString::NormalizationForm_C);
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive})
        for (const Entry& entry : entries_)
            if (entry.path.compare(wanted, sensitivity) == 0)
                return &entry;
    return nullptr;
}

void Zip::stream(const Entry& entry, const std::function<void(std::string_view)>& take) const {
    reading_.checkUnpacked(entry.size, bytes_.size());
    ZipCursor cursor(bytes_, reading_);
    for (const Entry* passed = entries_.data(); passed <= &entry; ++passed)
        cursor.next();
    Buffer<char> room(unpackStep / 8);
    std::size_t total = 0;
    for (std::string_view piece; !(piece = cursor.read(room)).empty();) {
        total += piece.size();
        reading_.checkUnpacked(total, bytes_.size());
        reading_.job.report(static_cast<double>(total) / static_cast<double>(std::max(total, entry.size)));
        take(piece);
    }
}

Bytes Zip::read(const Entry& entry) const {
    Bytes bytes;
    bytes.reserve(std::min(entry.size, bytes_.size() * 20));
    stream(entry, [&](std::string_view piece) { bytes.append(piece); });
    return bytes;
}

} // namespace cutpoint
