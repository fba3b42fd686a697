// What libFuzzer calls. `--parser=NAME` chooses the target.

#include "core/base/problem.h"
#include "core/numeric/parallel.h"
#include "tests/fuzz/json_mutation.h"
#include "tests/fuzz/targets.h"

#include <QJsonDocument>

#include <algorithm>
#include <span>
#include <utility>

using namespace cutpoint;
using namespace cutpoint::test;

namespace {

Target chosenTarget = nullptr;
bool takesJson = false;

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    constexpr std::string_view option = "--parser=";
    for (const std::string_view argument : std::span(*arguments, *count))
        if (argument.starts_with(option)) {
            const std::string_view name = argument.substr(option.size());
            takesJson = loaderTargets().contains(name);
            chosenTarget = (takesJson ? loaderTargets() : parserTargets()).at(name);
        }
    if (!chosenTarget)
        qFatal("Choose a parser with --parser=NAME.");
    limitThreads(1);
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
    const QJsonDocument json =
        takesJson ? QJsonDocument::fromJson({data, static_cast<qsizetype>(size)}) : QJsonDocument();
    if (json.isObject()) {
        const QByteArray bytes = QJsonDocument(mutatedJson(json.object(), seed)).toJson(QJsonDocument::Compact);
        if (std::cmp_less_equal(bytes.size(), room))
            return std::ranges::copy(bytes, data).out - data;
    }
    return LLVMFuzzerMutate(data, size, room);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    try {
        if (size > 0)
            chosenTarget(QByteArray(data, static_cast<qsizetype>(size)));
    } catch (const InputError& error) {
        require(!error.message().isEmpty());
        if (takesJson)
            return -1; // keeps it out of the corpus: nearly all of its mutations would be refused too
    }
    return 0;
}
