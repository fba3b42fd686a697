#include "core/data/column_names.h"

#include <QSet>

#include <algorithm>

namespace cutpoint {
namespace {

using WordSet = QSet<QString>;

WordSet wordSet(const char* words) {
    const QStringList list = QString(words).split(' ');
    return {list.begin(), list.end()};
}

bool hasAny(const QStringList& words, const WordSet& set) {
    return std::ranges::any_of(words, [&](const QString& word) { return set.contains(word); });
}

} // namespace

QStringList wordsOf(const QString& name) {
    QStringList words;
    for (qsizetype at = 0; at < name.size(); ++at) {
        if (!name[at].isLetter())
            continue;
        const QChar before = at > 0 ? name[at - 1] : QChar();
        const bool endsCapitals = at + 2 < name.size() && name[at + 1].isLower() && name[at + 2].isLower();
        if (!before.isLetter() || (name[at].isUpper() && (before.isLower() || endsCapitals)))
            words << QString();
        words.back() += name[at].toLower();
    }
    return words;
}

LabelHint labelHint(const QString& name) {
    static const WordSet outcomes = wordSet("outcome target class classes classification label labels diagnosis y");
    static const WordSet events = wordSet(
        "survived survival survive died death dead deceased alive mortality event churn churned attrition left exited "
        "turnover default defaulted fraud fraudulent spam sick ill illness disease diseased cancer malignant stroke "
        "diabetes chd infected relapse recurrence readmitted approved accepted admit admitted purchased purchase "
        "bought clicked converted subscribed renewed cancelled canceled passed failed failure success bankrupt "
        "response result choice species");
    static const WordSet groupings = wordSet("type status group category condition quality grade risk decision");
    static const WordSet backgrounds =
        wordSet("sex gender male female race ethnicity married marital smoker smoking handedness");
    static const WordSet fillers = wordSet("is has had was did the flag binary var variable true");

    QStringList words = wordsOf(name);
    words.removeIf([](const QString& word) { return fillers.contains(word); });
    if (hasAny(words, backgrounds))
        return LabelHint::Background;
    if (words.size() == 1 && outcomes.contains(words.front()))
        return LabelHint::Outcome;
    if (words.size() == 1 && (events.contains(words.front()) || words.front() == "status" || words.front() == "case"))
        return LabelHint::Event;
    words.removeAll("y"); // as in pos_y
    if (hasAny(words, outcomes) || hasAny(words, events))
        return LabelHint::PartOfName;
    return !words.isEmpty() && groupings.contains(words.back()) ? LabelHint::Grouping : LabelHint::None;
}

IdentifierHint identifierHint(const QString& name) {
    static const WordSet ids = wordSet("id identifier uuid guid uid mrn");
    static const WordSet numbers =
        wordSet("number num no nr nbr code key index idx ref serial seqn row record obs rownames");
    static const WordSet subjects = wordSet("patient subject subj participant individual respondent speaker mouse rat");
    // Alone, each of these may also be a kind or a measurement.
    static const WordSet looseSubjects =
        wordSet("person customer cust client user student employee member donor animal");
    static const WordSet shortSubjects = wordSet("pat pt emp case");
    static const WordSet people = wordSet("surname lastname firstname familyname givenname forename");
    static const WordSet endingInId = wordSet("acid lipid fluid liquid solid humid paid unpaid prepaid valid invalid "
                                              "bid aid grid mid hybrid rapid covid");

    QStringList words = wordsOf(name);
    if (words.isEmpty())
        return IdentifierHint::None;
    const QString joined = words.join(QString());
    if (words.front() == "row")
        return IdentifierHint::Number;
    if (joined == "pid" || joined == "name" || joined == "fullname" || looseSubjects.contains(joined))
        return IdentifierHint::Id;
    if (people.contains(joined))
        return IdentifierHint::Person;
    const auto isSubject = [](const QString& word) {
        return subjects.contains(word) || looseSubjects.contains(word) || shortSubjects.contains(word);
    };
    if (words.size() == 1 && joined.endsWith("id") && !ids.contains(joined)) {
        if (isSubject(joined.chopped(2)))
            return IdentifierHint::Subject;
        return endingInId.contains(joined) || joined.endsWith("oid") ? IdentifierHint::None : IdentifierHint::Number;
    }
    const bool isId = ids.contains(words.front()) || ids.contains(words.back());
    const bool isNumber = numbers.contains(words.back());
    words.removeIf([](const QString& word) { return ids.contains(word) || numbers.contains(word); });
    const bool numbersSubjects = (isId || isNumber) && words.size() == 1 && isSubject(words.front());
    if (numbersSubjects || subjects.contains(joined) || (isId && words.isEmpty()))
        return IdentifierHint::Subject;
    if (isId)
        return IdentifierHint::Id;
    return isNumber ? IdentifierHint::Number : IdentifierHint::None;
}

} // namespace cutpoint
