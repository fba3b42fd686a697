#include "core/base/wording.h"

#include <QCoreApplication>
#include <QHash>
#include <QRegularExpression>
#include <QTranslator>

#include <atomic>
#include <utility>

namespace cutpoint {
namespace {

std::atomic<Wording> chosenWording = Wording::Plain;
thread_local const Wording* fixedWording = nullptr;

class ClinicalTranslator : public QTranslator {
public:
    using QTranslator::QTranslator;

    QString translate(const char*, const char* source, const char*, int) const override {
        return wording() == Wording::Clinical ? inClinicalWords(QString::fromUtf8(source)) : QString();
    }
    bool isEmpty() const override { return false; }
};

void installClinicalTranslator() {
    QCoreApplication::installTranslator(new ClinicalTranslator(QCoreApplication::instance()));
}

// Qt asks the last translator first, so one for another language takes precedence over this.
Q_COREAPP_STARTUP_FUNCTION(installClinicalTranslator)

/// A phrase that must stay as it is, such as "double precision", maps to itself.
const QHash<QString, QString>& clinicalTerms() {
    static const QHash<QString, QString> terms{{"recall", "sensitivity"},
                                               {"true positive rate", "sensitivity"},
                                               {"precision", "PPV"},
                                               {"positive predictive value", "PPV"},
                                               {"negative predictive value", "NPV"},
                                               {"threshold", "cut-off"},
                                               {"thresholds", "cut-offs"},
                                               {"precision-recall", "PPV-sensitivity"},
                                               {"average precision", "average precision"},
                                               {"double precision", "double precision"},
                                               {"single precision", "single precision"},
                                               {"full precision", "full precision"}};
    return terms;
}

} // namespace

Wording wording() {
    return fixedWording ? *fixedWording : chosenWording.load();
}

void setWording(Wording chosen) {
    if (chosenWording.exchange(chosen) == chosen)
        return;
    QEvent change(QEvent::LanguageChange);
    QCoreApplication::sendEvent(QCoreApplication::instance(), &change);
}

QString worded(const QString& text) {
    return wording() == Wording::Clinical ? inClinicalWords(text) : text;
}

QString inClinicalWords(const QString& text) {
    // As a label it is the ROC's axis; inside a sentence, "1 − specificity" would not read.
    if (text == u"False positive rate")
        return "1 − specificity";
    // Whole words, outside keys such as threshold.value or min-recall, and outside braces.
    static const QRegularExpression term(R"(\{[^{}]*\}|(?<![\w.-])(?:)" + clinicalTerms().keys().join('|') +
                                             R"()(?![\w-]|\.\w))",
                                         QRegularExpression::CaseInsensitiveOption);
    QString rewritten;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : term.globalMatch(text)) {
        QString clinical = clinicalTerms().value(match.captured().toLower());
        // A text that has both words explains the one by the other.
        if (clinical.isEmpty() || text.contains(clinical, Qt::CaseInsensitive))
            continue;
        if (text[match.capturedStart()].isUpper())
            clinical[0] = clinical[0].toUpper();
        rewritten += text.mid(done, match.capturedStart() - done) + clinical;
        done = match.capturedEnd();
    }
    return rewritten.append(text.mid(done)).replace("; also called sensitivity", "; also called recall");
}

QString uncapitalised(const QString& label) {
    const bool abbreviation = label.size() < 2 || !label[1].isLower();
    return abbreviation ? label : label.left(1).toLower() + label.mid(1);
}

FixedWording::FixedWording(Wording fixed) : before_(std::exchange(fixedWording, &fixed_)), fixed_(fixed) {}

FixedWording::~FixedWording() {
    fixedWording = before_;
}

} // namespace cutpoint
