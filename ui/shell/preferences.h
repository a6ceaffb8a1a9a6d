#pragma once

namespace bochner {

class Workspace;

/// Makes the application's type large enough for a projector. Call it before making any widget.
void useLegibleType();

/// Gives the workspace the theme that was last in use, and remembers each change of it.
void rememberTheme(Workspace& workspace);

}  // namespace bochner
