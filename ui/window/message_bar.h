#pragma once

#include "core/base/problem.h"

#include <QFrame>
#include <QSet>

#include <functional>

class QVBoxLayout;

namespace cutpoint {

class Document;
class NotesLine;
class ViewState;

struct Message {
    enum class Kind { Problem, Warning, News };

    Kind kind = Kind::News;
    QString text;
    QString button; ///< names the action, if there is one
    std::function<void()> action;
    std::function<void()> onDismissal;
    std::optional<Remedy> remedy; ///< in place of `button` and `action`

    bool operator==(const Message& other) const {
        return text == other.text && button == other.button && offered() == other.offered();
    }

private:
    QJsonValue offered() const { return remedy ? remedy->value : QJsonValue(); }
};

/// Problems, warnings and news, in place and with their remedies. It takes no room while there is nothing to say,
/// and shows only the weightiest warning until asked for the rest. Notes have one quiet line below them.
class MessageBar : public QFrame {
    Q_OBJECT

public:
    MessageBar(Document& document, const ViewState& viewState, QWidget* parent = nullptr);

    /// Stays until it is dismissed or another takes its place; news without a button goes by itself.
    void announce(Message message);
    void clearAnnouncement();
    QStringList texts() const;
    /// The messages of the warnings that the user has put away.
    const QSet<QString>& dismissed() const { return dismissed_; }

private:
    void collectWarnings();
    void refresh();
    QWidget* makeLine(const Message& message, std::size_t more);
    void dismiss(const Message& message);

    Document& document_;
    const ViewState& viewState_;
    QVBoxLayout* lines_;
    NotesLine* notesLine_;
    Warnings notes_;
    std::optional<Message> announced_;
    std::vector<Message> warnings_;
    std::vector<Message> shown_;
    std::size_t folded_ = 0;
    QSet<QString> dismissed_;
    bool expanded_ = false;
};

} // namespace cutpoint
