#include "core/io/contents.h"

#include "core/numeric/parallel.h"

#include <QDateTime>
#include <QFile>
#include <QFileInfo>

#include <oneapi/tbb/enumerable_thread_specific.h>

namespace cutpoint {
namespace {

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

/// A file on disk, which each thread opens for itself.
class Contents::File {
public:
    File(QString path, const Reading& reading) : path_(std::move(path)), reading_(reading), stamp_(stampNow()) {}

    void read(std::size_t begin, std::size_t count, Bytes& into) const {
        constexpr std::size_t bytesInTask = 8 << 20;
        into.resize(0); // or growing would copy the old bytes
        into.resize(count);
        parallelBlocks(count, bytesInTask, [&](std::size_t from, std::size_t to) {
            reading_.job.checkpoint();
            QFile& file = ownFile();
            const auto wanted = static_cast<qint64>(to - from);
            const std::size_t offset = begin + from;
            if (!file.seek(static_cast<qint64>(offset)) || file.read(into.data() + from, wanted) != wanted)
                reading_.refuseChanged();
        });
    }

    void requireUnchanged() const {
        if (stampNow() != stamp_)
            reading_.refuseChanged();
    }

private:
    using Stamp = std::pair<qint64, QDateTime>;

    Stamp stampNow() const {
        const QFileInfo info(path_);
        return {info.size(), info.lastModified()};
    }

    QFile& ownFile() const {
        QFile& file = files_.local();
        if (!file.isOpen()) {
            file.setFileName(path_);
            openToRead(file);
        }
        return file;
    }

    QString path_;
    const Reading& reading_;
    Stamp stamp_;
    mutable tbb::enumerable_thread_specific<QFile> files_;
};

Contents::Contents(Bytes bytes) : held_(std::move(bytes)), size_(held_.size()) {}

Contents::Contents(const QString& path, const QByteArray& embedded, const Reading& reading) {
    if (!embedded.isEmpty()) {
        *this = Contents(Bytes({embedded.constData(), static_cast<std::size_t>(embedded.size())}));
        return;
    }
    if (QFileInfo(path).isDir())
        throw InputError(Text::tr("%1 is a folder. Choose a file in it.").arg(path));
    QFile file(path);
    openToRead(file);
    // On macOS, all who open a descriptor by its name share one position in it.
    if (file.isSequential() || path == "/dev/stdin" || path.startsWith("/dev/fd/")) {
        *this = Contents(readStream(file, reading));
        return;
    }
    size_ = file.size();
    reading.checkBytes(size_);
    file_ = std::make_shared<const File>(path, reading);
    file_->read(0, std::min(size_, headBytes), held_);
    if (size_ <= headBytes)
        file_.reset();
}

std::string_view Contents::whole() {
    if (file_) {
        file_->read(std::exchange(first_, 0), size_, held_);
        requireUnchanged();
        file_.reset();
    }
    return head();
}

std::string_view Contents::piece(std::size_t begin, std::size_t count, Bytes& room) const {
    count = std::min(count, size_ - begin);
    if (begin + count <= head().size())
        return head().substr(begin, count);
    file_->read(first_ + begin, count, room);
    return room.view();
}

void Contents::trim(std::size_t atStart, std::size_t atEnd) {
    first_ += atStart;
    size_ -= atStart + atEnd;
}

void Contents::requireUnchanged() const {
    if (file_)
        file_->requireUnchanged();
}

} // namespace cutpoint
