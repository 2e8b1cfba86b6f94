"""Evidence about replicas goes in and a typed cause comes out. Text is rendered last."""
