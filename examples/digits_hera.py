"""Trains digits.py in an Argo DAG written with Hera, and hands its accuracy to the next task.

kubectl create configmap digits-code --from-file examples/digits.py
python examples/digits_hera.py | argo submit - -p image=IMAGE
"""

from hera.workflows import DAG, Container, Parameter, Workflow

from torchstep.hera import PyTorch

IMAGE = "{{workflow.parameters.image}}"

with Workflow(
    generate_name="digits-", entrypoint="main", arguments={"image": "example.com/digits:1"}
) as workflow:
    train = PyTorch(
        name="train",
        image=IMAGE,
        command=["python", "/code/digits.py", "--epochs", "{{inputs.parameters.epochs}}"],
        replicas="{{inputs.parameters.replicas}}",
        mounts={"/code": {"configMap": {"name": "digits-code"}}},
        inputs=[Parameter(name="replicas"), Parameter(name="epochs", default="20")],
        outputs=[Parameter(name="accuracy")],
    )
    report = Container(
        name="report",
        image=IMAGE,
        command=["echo", "accuracy: {{inputs.parameters.accuracy}}"],
        inputs=[Parameter(name="accuracy")],
    )
    with DAG(name="main"):
        trained = train(arguments={"replicas": 3})
        trained >> report(arguments=trained.get_parameter("accuracy"))

if __name__ == "__main__":
    print(workflow.to_yaml())
