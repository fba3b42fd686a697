#include "core/experiment/embedded_file.h"

#include <QCryptographicHash>

#include <map>
#include <mutex>

namespace cutpoint {
namespace {

/// Base64 has no hyphen, so an id is never taken for bytes.
constexpr QLatin1String idPrefix("blake2b-");

} // namespace

struct EmbeddedFile::Contents {
    QString id;
    QByteArray bytes;
};

struct EmbeddedFile::Pool {
    std::mutex mutex;
    std::map<QString, std::weak_ptr<const Contents>> byId;
};

EmbeddedFile::Pool& EmbeddedFile::pool() {
    static Pool instance;
    return instance;
}

EmbeddedFile::EmbeddedFile(const QByteArray& bytes) {
    if (bytes.isEmpty())
        return;
    const QString id = idPrefix + QCryptographicHash::hash(bytes, QCryptographicHash::Blake2b_160).toHex();
    const std::scoped_lock lock(pool().mutex);
    std::erase_if(pool().byId, [](const auto& entry) { return entry.second.expired(); });
    contents_ = pool().byId[id].lock();
    if (!contents_)
        pool().byId[id] = contents_ = std::make_shared<const Contents>(Contents{id, bytes});
}

QString EmbeddedFile::id() const {
    return contents_ ? contents_->id : QString();
}

bool EmbeddedFile::isId(const QString& text) {
    return text.startsWith(idPrefix);
}

EmbeddedFile EmbeddedFile::withId(const QString& id) {
    const std::scoped_lock lock(pool().mutex);
    EmbeddedFile file;
    if (const auto found = pool().byId.find(id); found != pool().byId.end())
        file.contents_ = found->second.lock();
    return file;
}

const QByteArray& EmbeddedFile::bytes() const {
    static const QByteArray none;
    return contents_ ? contents_->bytes : none;
}

} // namespace cutpoint
