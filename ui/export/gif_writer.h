#pragma once

#include <QImage>

#include <chrono>

class QIODevice;
struct GifFileType;

namespace cutpoint {

/// Writes pictures of one size as an animated GIF that repeats. Throws an InputError.
class GifWriter {
public:
    GifWriter(QIODevice& file, QSize size);
    /// Ends the file.
    ~GifWriter();
    Q_DISABLE_COPY_MOVE(GifWriter)

    /// The picture is taken as opaque.
    void add(const QImage& picture, std::chrono::milliseconds shownFor);

private:
    void check(int result) const;

    GifFileType* gif_;
    QImage previous_;
};

} // namespace cutpoint
