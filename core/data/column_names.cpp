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
    QChar before;
    for (const QChar letter : name) {
        if (letter.isLetter() && (!before.isLetter() || (before.isLower() && letter.isUpper())))
            words << QString();
        if (letter.isLetter())
            words.back() += letter.toLower();
        before = letter;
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
    if (words.size() == 1 && events.contains(words.front()))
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
    static const WordSet subjects =
        wordSet("patient pat pt subject subj participant person individual respondent customer cust client user "
                "student employee member donor speaker animal mouse rat");
    static const WordSet people = wordSet("surname lastname firstname familyname givenname forename fullname");

    QStringList words = wordsOf(name);
    if (words.isEmpty())
        return IdentifierHint::None;
    if (words.front() == "row")
        return IdentifierHint::Number;
    if (words == QStringList{"pid"}) // of a patient, or of a party
        return IdentifierHint::Id;
    if (people.contains(words.join(QString())))
        return IdentifierHint::Person;
    if (words.size() == 1 && words.front().endsWith("id") && subjects.contains(words.front().chopped(2)))
        return IdentifierHint::Subject;
    const bool isId = ids.contains(words.front()) || ids.contains(words.back());
    const bool isNumber = numbers.contains(words.back());
    words.removeIf([](const QString& word) { return ids.contains(word) || numbers.contains(word); });
    if (words.isEmpty() ? isId : words.size() == 1 && subjects.contains(words.front()))
        return IdentifierHint::Subject;
    if (isId)
        return IdentifierHint::Id;
    return isNumber ? IdentifierHint::Number : IdentifierHint::None;
}

} // namespace cutpoint
