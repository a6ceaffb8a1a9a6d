#pragma once

#include <QObject>
#include <QString>
#include <QStringList>
#include <cstddef>

namespace bochner {

/// The web page that the program runs in. The other side of each call and signal is in site/.
class WebPage : public QObject {
  Q_OBJECT

 public:
  enum class Choice { File, Folder };

  /// Whatever is saved in this folder, or over a file that the user has opened, is downloaded.
  static constexpr const char* kDownloads = "/Downloads";

  static WebPage& instance();

  /// Opens the browser's own dialog, whose answer comes as `chosen`. Returns false if the browser
  /// allows none, as the user has not just clicked.
  static bool choose(Choice choice, const QStringList& endings);

  /// Asks for the text on the system's clipboard, which comes as `dropped`.
  static void paste();

  static void setTitle(const QString& title);
  static void setFragment(const QString& fragment);
  static void setFullScreen(bool on);

  /// Has a reload return to that step of that lesson. An empty name means no lesson.
  static void setLesson(const QString& name, std::size_t step);

  /// Has a reload return to that state of the step, which is given as the fragment of a link.
  static void setSlide(const QString& fragment);

  /// Keeps those of the opened files across a reload, and no others.
  static void keepOnly(const QStringList& paths);

  /// Starts Web Workers from now on, so that some are always ready for a new thread.
  static void keepSpareWorkers();

 signals:
  /// The page has put a copy of the user's file or folder at `path`.
  void chosen(const QString& path);
  void dropped(const QString& path);

  /// The user has gone to an address that differs only in its fragment.
  void linkFollowed(const QString& fragment);
  void fullScreenEnded();
  void failed(const QString& message);
};

}  // namespace bochner
