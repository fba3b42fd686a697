#include "ui/export/gif_writer.h"

#include "core/base/problem.h"
#include "core/base/text.h"

#include <QHash>
#include <QIODevice>

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace cutpoint {
namespace {

/// The last entry of a frame's palette lets the frame before show through.
constexpr int unchangedIndex = 255;

int colourDistance(QRgb a, QRgb b) {
    return std::abs(qRed(a) - qRed(b)) + std::abs(qGreen(a) - qGreen(b)) + std::abs(qBlue(a) - qBlue(b));
}

/// The commonest colours, as close together as there is room for. Flat areas so keep their exact colour, where Qt's
/// fixed palette would turn a pale tint white or speckled.
std::vector<QRgb> commonColours(const QHash<QRgb, int>& counts) {
    std::vector<std::pair<int, QRgb>> byCount;
    for (const auto& [colour, count] : counts.asKeyValueRange())
        byCount.emplace_back(count, colour);
    std::ranges::sort(byCount, std::greater());
    for (int gap = 0;; gap += 1 + gap / 2) {
        std::vector<QRgb> palette;
        for (std::size_t rank = 0; rank < byCount.size() && palette.size() <= unchangedIndex; ++rank) {
            const QRgb colour = byCount[rank].second;
            constexpr std::size_t alwaysKept = 32;
            if (rank < alwaysKept ||
                std::ranges::none_of(palette, [&](QRgb kept) { return colourDistance(kept, colour) <= gap; }))
                palette.push_back(colour);
        }
        if (palette.size() <= unchangedIndex)
            return palette;
    }
}

std::span<const QRgb> pixelsOf(const QImage& image) {
    return {reinterpret_cast<const QRgb*>(image.constBits()), image.sizeInBytes() / sizeof(QRgb)};
}

struct IndexedFrame {
    std::array<GifColorType, 256> palette{};
    std::vector<GifPixelType> pixels;
};

/// `before` is empty for the first frame.
IndexedFrame indexedFrame(std::span<const QRgb> now, std::span<const QRgb> before) {
    const auto changed = [&](std::size_t pixel) { return before.empty() || now[pixel] != before[pixel]; };
    QHash<QRgb, int> colours;
    for (std::size_t pixel = 0; pixel < now.size(); ++pixel)
        if (changed(pixel))
            ++colours[now[pixel]];
    const std::vector<QRgb> palette = commonColours(colours);
    // From here on, each colour's place in the palette stands where its count did.
    for (auto&& [colour, index] : colours.asKeyValueRange()) {
        const auto distance = [wanted = colour](QRgb kept) { return colourDistance(kept, wanted); };
        index = static_cast<int>(std::ranges::min_element(palette, {}, distance) - palette.begin());
    }
    IndexedFrame frame{.pixels = std::vector<GifPixelType>(now.size(), unchangedIndex)};
    std::ranges::transform(palette, frame.palette.begin(), [](QRgb colour) {
        return GifColorType{GifByteType(qRed(colour)), GifByteType(qGreen(colour)), GifByteType(qBlue(colour))};
    });
    for (std::size_t pixel = 0; pixel < now.size(); ++pixel)
        if (changed(pixel))
            frame.pixels[pixel] = colours.value(now[pixel]);
    return frame;
}

int writeGifBytes(GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<QIODevice*>(gif->UserData)->write(reinterpret_cast<const char*>(bytes), count);
    return count; // whoever opened the device reports its errors
}

} // namespace

GifWriter::GifWriter(QIODevice& file, QSize size) : gif_(EGifOpen(&file, writeGifBytes, nullptr)) {
    if (!gif_)
        throw std::bad_alloc();
    EGifSetGifVersion(gif_, true);
    EGifPutScreenDesc(gif_, size.width(), size.height(), 8, 0, nullptr);
    constexpr std::array<GifByteType, 3> repeatForEver{1, 0, 0};
    EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif_, 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(gif_, repeatForEver.size(), repeatForEver.data());
    EGifPutExtensionTrailer(gif_);
}

GifWriter::~GifWriter() {
    EGifCloseFile(gif_, nullptr);
}

void GifWriter::add(const QImage& picture, std::chrono::milliseconds shownFor) {
    const QImage image = picture.convertToFormat(QImage::Format_RGB32);
    IndexedFrame frame = indexedFrame(pixelsOf(image), pixelsOf(previous_));
    previous_ = image;

    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, static_cast<int>(shownFor.count() / 10), unchangedIndex};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    const ColorMapObject palette{static_cast<int>(frame.palette.size()), 8, false, frame.palette.data()};
    check(EGifPutImageDesc(gif_, 0, 0, image.width(), image.height(), false, &palette));
    check(EGifPutLine(gif_, frame.pixels.data(), static_cast<int>(frame.pixels.size())));
}

void GifWriter::check(int result) const {
    if (result != GIF_OK)
        throw InputError(Text::tr("The animation cannot be written. %1").arg(GifErrorString(gif_->Error)));
}

} // namespace cutpoint
