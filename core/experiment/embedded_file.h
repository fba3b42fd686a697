#pragma once

#include <QByteArray>
#include <QString>

#include <memory>

namespace cutpoint {

/// The bytes of a file that a recipe carries with it. Equal bytes are held once in the whole program, so copying and
/// comparing take constant time. Only making one from bytes reads them.
class EmbeddedFile {
public:
    EmbeddedFile() = default;
    EmbeddedFile(const QByteArray& bytes);
    EmbeddedFile(const char* text) : EmbeddedFile(QByteArray(text)) {}

    /// A hash of the bytes, which stands for them in settings. Empty if there are none.
    QString id() const;
    static bool isId(const QString& text);
    /// Empty unless some EmbeddedFile has this id.
    static EmbeddedFile withId(const QString& id);

    const QByteArray& bytes() const;
    operator const QByteArray&() const { return bytes(); }
    bool isEmpty() const { return !contents_; }
    void clear() { contents_.reset(); }
    bool operator==(const EmbeddedFile&) const = default;

private:
    struct Contents;
    struct Pool;
    static Pool& pool();

    std::shared_ptr<const Contents> contents_;
};

} // namespace cutpoint
