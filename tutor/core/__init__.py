"""What every layer shares: errors, numbers, styled text, knobs, views and experiments."""
