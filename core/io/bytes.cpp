#include "core/io/bytes.h"

#include "core/numeric/parallel.h"

#include <QFile>
#include <QFileInfo>

namespace cutpoint {
namespace {

constexpr std::size_t pieceBytes = 8 << 20;

void openToRead(QFile& file) {
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw InputError(Text::tr("Cannot open %1: %2.").arg(file.fileName(), file.errorString()));
}

Bytes readStream(QFile& file, const Reading& reading) {
    Bytes bytes;
    for (QByteArray piece; !(piece = file.read(1 << 20)).isEmpty();) {
        reading.job.checkpoint();
        reading.checkBytes(bytes.size() + piece.size());
        bytes.append({piece.constData(), static_cast<std::size_t>(piece.size())});
    }
    return bytes;
}

} // namespace

Bytes loadBytes(const QString& path, const QByteArray& embedded, const Reading& reading) {
    if (!embedded.isEmpty())
        return Bytes({embedded.constData(), static_cast<std::size_t>(embedded.size())});
    if (QFileInfo(path).isDir())
        throw InputError(Text::tr("%1 is a folder. Choose a file in it.").arg(path));
    QFile file(path);
    openToRead(file);
    if (file.isSequential())
        return readStream(file, reading);

    reading.checkBytes(file.size());
    Bytes bytes;
    bytes.resize(file.size());
    parallelBlocks(bytes.size(), pieceBytes, [&](std::size_t begin, std::size_t end) {
        reading.job.checkpoint();
        QFile piece(path);
        openToRead(piece);
        const auto wanted = static_cast<qint64>(end - begin);
        if (!piece.seek(static_cast<qint64>(begin)) || piece.read(bytes.data() + begin, wanted) != wanted)
            reading.refuse(Text::tr("the file changed or went away while it was being read. Open it again."));
    });
    return bytes;
}

} // namespace cutpoint
