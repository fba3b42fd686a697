#include "core/model/held_rows.h"

#include "core/features/matrix_limits.h"
#include "core/model/json.h"

#include <QtEndian>

#include <algorithm>

namespace cutpoint {

double secondsPerPair(const DesignMatrix& x) {
    constexpr double multiplicationsPerSecond = 1e11;
    return costPerPair(x.columns) / multiplicationsPerSecond;
}

void refuseHeldRows(const DesignMatrix& x, const Remedy& remedy) {
    // The rows are held twice: as they are, and packed for products.
    refuseLargeMatrix(x.rows, 2.0 * static_cast<double>(x.columns), remedy);
}

QJsonValue storedRows(FloatRows rows) {
    const std::size_t rowBytes = rows.columns * sizeof(float);
    QByteArray bytes(static_cast<qsizetype>(rows.rows * rowBytes), Qt::Uninitialized);
    for (std::size_t row = 0; row < rows.rows; ++row)
        qToLittleEndian<float>(rows.row(row), static_cast<qsizetype>(rows.columns), bytes.data() + row * rowBytes);
    return QString::fromLatin1(qCompress(bytes, 1).toBase64());
}

FloatMatrix restoredRows(const QJsonValue& json, std::size_t rows, std::size_t columns, const char* key) {
    const std::size_t rowBytes = columns * sizeof(float);
    const QByteArray packed = QByteArray::fromBase64(restored<QString>(json, key).toLatin1());
    // qUncompress allocates as much as the first four bytes say.
    requireIntact(packed.size() >= 4 && qFromBigEndian<quint32>(packed.data()) == rows * rowBytes, key);
    const QByteArray bytes = qUncompress(packed);
    requireIntact(static_cast<std::size_t>(bytes.size()) == rows * rowBytes, key);
    FloatMatrix matrix(rows, columns);
    for (std::size_t row = 0; row < rows; ++row) {
        const std::span cells(matrix.view().row(row), columns);
        qFromLittleEndian<float>(bytes.data() + row * rowBytes, std::ssize(cells), cells.data());
        requireIntact(std::ranges::all_of(cells, [](float cell) { return std::abs(cell) <= largestFloatCell; }), key);
    }
    return matrix;
}

} // namespace cutpoint
