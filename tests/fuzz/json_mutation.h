#pragma once

#include <QJsonObject>

/// libFuzzer's own mutation of bytes. Returns the new size.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

namespace cutpoint::test {

/// The object with one value changed, repeated, moved or removed, or with one setting or panel added. Changing bytes
/// would seldom leave JSON at all.
QJsonObject mutatedJson(const QJsonObject& json, unsigned seed);

} // namespace cutpoint::test
