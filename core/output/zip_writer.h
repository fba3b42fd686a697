#pragma once

#include <QByteArrayView>
#include <QString>

#include <memory>

class QIODevice;
struct archive;

namespace cutpoint {

/// Streams files into a zip archive of up to 4 GB. Throws an InputError.
class ZipWriter {
public:
    explicit ZipWriter(QIODevice& device);

    /// Ends the file before, if any.
    void begin(const QString& name);
    void write(QByteArrayView bytes);
    void close();

private:
    void check(bool succeeded) const;

    std::unique_ptr<archive, int (*)(archive*)> zip_;
};

} // namespace cutpoint
