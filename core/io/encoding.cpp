#include "core/io/encoding.h"

#include "core/experiment/keys.h"
#include "core/numeric/parallel.h"

#include <QStringDecoder>

#include <atomic>
#include <set>

namespace cutpoint {
namespace {

constexpr std::size_t decodeStep = 1 << 20;
constexpr std::size_t shownBytes = 8000;

[[noreturn]] void refuseEncoding(const Reading& reading) {
    reading.refuse(Text::tr("the text is not valid %1. Choose its encoding (data.encoding), such as windows-1252 for "
                            "a Western European spreadsheet, or save it as UTF-8.")
                       .arg(reading.found.encoding),
                   keys::dataEncoding);
}

/// The first distinct words that are not ASCII, one on each line. A word ends at ';' or at a byte below '0', since no
/// multi-byte letter holds those.
QByteArray foreignWords(std::string_view raw) {
    const auto endsWord = [](char byte) { return static_cast<unsigned char>(byte) < '0' || byte == ';'; };
    const auto isForeign = [](char byte) { return (byte & 0x80) != 0; };
    std::set<std::string_view> seen;
    QByteArray words;
    auto at = std::ranges::find_if(raw, isForeign);
    for (int tried = 0; at != raw.end() && tried < 100'000 && std::cmp_less(words.size(), shownBytes); ++tried) {
        const std::string_view word(std::find_if(std::reverse_iterator(at), raw.rend(), endsWord).base(),
                                    std::find_if(at, raw.end(), endsWord));
        if (word.size() < shownBytes && seen.insert(word).second)
            words.append(QByteArrayView(word)).append('\n');
        at = std::find_if(raw.begin() + (word.data() - raw.data()) + std::ssize(word), raw.end(), isForeign);
    }
    return words;
}

Bytes transcoded(std::string_view raw, QStringDecoder& decoder, const Reading& reading) {
    QStringEncoder encoder(QStringEncoder::Utf8);
    Bytes text;
    for (std::size_t at = 0; at < raw.size() && !decoder.hasError(); at += decodeStep) {
        reading.job.checkpoint();
        const QString piece = decoder(QByteArrayView(raw.substr(at, decodeStep)));
        text.append(QByteArray(encoder(piece)).toStdString());
        reading.checkBytes(text.size());
    }
    return text;
}

/// Old programs end a file with Ctrl+Z, or pad it with zeros.
void trimPadding(Contents& text) {
    constexpr std::size_t step = 4096;
    Bytes room;
    for (std::size_t padding = step; padding == step;) {
        const std::string_view tail = text.piece(text.size() - std::min(step, text.size()), step, room);
        padding = tail.size() - (tail.find_last_not_of(std::string_view("\x1a\0", 2)) + 1);
        text.trim(0, padding);
    }
}

} // namespace

void decodeText(Contents& contents, Reading& reading) {
    const QByteArray chosen = reading.source.encoding.trimmed().toUtf8();
    const auto marked = QStringConverter::encodingForData(QByteArrayView(contents.head()));
    QStringDecoder decoder =
        chosen.isEmpty() ? QStringDecoder(marked.value_or(QStringDecoder::Utf8)) : QStringDecoder(chosen.constData());
    reading.found.encoding = chosen.isEmpty() ? decoder.name() : chosen.constData();
    if (!decoder.isValid())
        reading.refuse(Text::tr("%1 is not a known encoding (data.encoding). Try UTF-8, UTF-16 or windows-1252.")
                           .arg(quoted(reading.source.encoding)),
                       keys::dataEncoding);

    if (qstrcmp(decoder.name(), "UTF-8") != 0) {
        Bytes decoded = transcoded(contents.whole(), decoder, reading);
        if (decoder.hasError())
            reading.found.undecoded = foreignWords(contents.whole());
        contents = Contents(std::move(decoded));
    }
    while (contents.head().starts_with("\xef\xbb\xbf"))
        contents.trim(3, 0);
    trimPadding(contents);

    const std::string_view head = contents.head().substr(0, shownBytes);
    if (head.find('\0') != std::string_view::npos) {
        reading.found.undecoded = QByteArrayView(head).toByteArray();
        reading.refuse(Text::tr("it holds zero bytes, so it is neither plain text nor in a format that Cutpoint reads. "
                                "Save it as CSV or, if it is text in UTF-16, choose that encoding (data.encoding)."),
                       keys::dataEncoding);
    }
    reading.found.firstLines = toText(head);
    if (decoder.hasError())
        refuseEncoding(reading);
}

bool isUtf8(std::string_view text, const Job& job) {
    const auto letterAt = [&](std::size_t at) {
        for (int step = 0; step < 3 && at > 0 && at < text.size() && (text[at] & 0xc0) == 0x80; ++step)
            ++at;
        return text.data() + at;
    };
    std::atomic<bool> valid = true;
    parallelBlocks(text.size(), decodeStep, [&](std::size_t begin, std::size_t end) {
        job.checkpoint();
        if (!QByteArrayView(letterAt(begin), letterAt(end)).isValidUtf8())
            valid = false;
    });
    return valid;
}

void refuseInvalidUtf8(Contents& text, Reading& reading) {
    reading.found.undecoded = foreignWords(text.whole());
    refuseEncoding(reading);
}

std::string_view checkedText(Contents& text, Reading& reading) {
    if (!isUtf8(text.whole(), reading.job))
        refuseInvalidUtf8(text, reading);
    return text.whole();
}

} // namespace cutpoint
