#include "core/base/warning_codes.h"
#include "core/io/formats.h"
#include "core/io/table_builder.h"

#include <QtEndian>

namespace cutpoint {
namespace {

struct IdxArray {
    std::vector<std::size_t> shape;
    std::size_t itemSize = 1; ///< of all but the first dimension
    std::string_view values;
};

IdxArray parseIdx(std::string_view bytes, const Reading& reading) {
    constexpr char unsignedByte = 8;
    if (!isIdx(bytes) || bytes[2] != unsignedByte)
        reading.refuse(Text::tr("IDX images and labels must hold unsigned bytes, as MNIST does. Save others as CSV."));
    const std::size_t headerSize = 4 + 4 * static_cast<std::size_t>(bytes[3]);
    if (bytes.size() < headerSize)
        reading.refuseDamaged(Text::tr("it ends too soon"));
    IdxArray array{.values = bytes.substr(headerSize)};
    for (std::size_t at = 4; at < headerSize; at += 4) {
        array.shape.push_back(qFromBigEndian<quint32>(bytes.data() + at));
        array.itemSize *= at == 4 ? 1 : array.shape.back();
        reading.checkShape(0, array.itemSize);
    }
    if (array.itemSize == 0 || array.shape[0] * array.itemSize != array.values.size())
        reading.refuseDamaged(Text::tr("its size is not the one that its header states"));
    reading.checkShape(array.shape[0], array.itemSize);
    return array;
}

DenseCells labelCells(std::string_view bytes, std::size_t images, const Reading& reading) {
    const IdxArray labels = parseIdx(bytes, reading);
    if (labels.itemSize != 1)
        reading.refuse(Text::tr("the label file (data.labels) holds images, not labels."));
    if (labels.shape[0] != images)
        reading.refuse(Text::tr("there are %1 images but %2 labels. Choose their own label file (data.labels).")
                           .arg(formatCount(images), formatCount(labels.shape[0])));
    DenseCells cells{Buffer<double>(images)};
    std::ranges::transform(labels.values, cells.values.begin(), [](char byte) { return static_cast<quint8>(byte); });
    return cells;
}

} // namespace

bool isIdx(std::string_view bytes) {
    return bytes.size() >= 8 && bytes[0] == 0 && bytes[1] == 0 && bytes[2] >= 8 && bytes[2] <= 14 && bytes[3] >= 1 &&
           bytes[3] <= 4;
}

Table readIdx(std::string_view images, std::string_view labels, Reading& reading) {
    reading.found.format = Text::tr("IDX images");
    const IdxArray array = parseIdx(images, reading);
    if (array.shape.size() == 1)
        reading.refuse(Text::tr("this file holds labels only. Open the file of images that goes with it."));
    const std::size_t rows = array.shape[0];
    const std::size_t pixels = array.itemSize;

    QStringList names;
    for (std::size_t pixel = 0; pixel < pixels; ++pixel)
        names << QString("pixel_%1").arg(pixel + 1);
    if (!labels.empty())
        names << "label";
    TableBuilder builder(reading, names, names.size());
    const auto block = std::make_shared<Buffer<std::uint8_t>>(array.values.size());
    std::copy_n(reinterpret_cast<const std::uint8_t*>(array.values.data()), block->size(), block->data());
    for (std::size_t pixel = 0; pixel < pixels; ++pixel)
        builder.setNumbers(pixel, PixelCells{block, pixel, pixels});
    if (!labels.empty())
        builder.setNumbers(pixels, labelCells(labels, rows, reading));

    Table table = builder.finish(rows);
    if (labels.empty())
        reading.note(warning_codes::noLabelFile,
                     Text::tr("no label file was found beside these images. Name it in data.labels."));
    else
        table.ownLabel = "label";
    if (array.shape.size() == 3)
        table.imageSize = QSize(static_cast<int>(array.shape[2]), static_cast<int>(array.shape[1]));
    return table;
}

} // namespace cutpoint
