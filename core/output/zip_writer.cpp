#include "core/output/zip_writer.h"

#include "core/base/problem.h"
#include "core/base/text.h"

#include <QIODevice>

#include <archive.h>
#include <archive_entry.h>

namespace cutpoint {

ZipWriter::ZipWriter(QIODevice& device) : zip_(archive_write_new(), archive_write_free) {
    const auto pass = [](archive*, void* file, const void* bytes, std::size_t count) {
        static_cast<QIODevice*>(file)->write(static_cast<const char*>(bytes), static_cast<qint64>(count));
        return static_cast<la_ssize_t>(count); // whoever opened the device reports its errors
    };
    archive_write_set_format_zip(zip_.get());
    // Files of unknown size would get the zip64 extensions, which office programs refuse, and the end would be padded.
    check(archive_write_set_options(zip_.get(), "zip:!zip64,zip:compression-level=3") == ARCHIVE_OK);
    archive_write_set_bytes_in_last_block(zip_.get(), 1);
    check(archive_write_open(zip_.get(), &device, nullptr, pass, nullptr) == ARCHIVE_OK);
}

void ZipWriter::begin(const QString& name) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.toUtf8().constData());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    check(archive_write_header(zip_.get(), entry.get()) == ARCHIVE_OK);
}

void ZipWriter::write(QByteArrayView bytes) {
    check(archive_write_data(zip_.get(), bytes.data(), bytes.size()) >= 0);
}

void ZipWriter::close() {
    check(archive_write_close(zip_.get()) == ARCHIVE_OK);
}

void ZipWriter::check(bool succeeded) const {
    if (!succeeded)
        throw InputError(Text::tr("The file cannot be packed. %1").arg(archive_error_string(zip_.get())));
}

} // namespace cutpoint
